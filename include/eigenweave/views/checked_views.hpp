#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/evaluate/matching.hpp>
#include <eigenweave/views/problem.hpp>

namespace eigenweave::detail {

inline std::string describe_view(Index view, Index views) {
  return views != 2 ? text("view ", view + 1) : view == 0 ? "the query view" : "the reference view";
}

inline void check_column_order(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  if (first == second || first.size() != second.size()) return;
  if (std::multiset(first.begin(), first.end()) != std::multiset(second.begin(), second.end())) return;
  const auto [one, other] = std::mismatch(first.begin(), first.end(), second.begin());
  refuse("the views have the same columns in different orders: column ", one - first.begin() + 1, " is '", *one,
         "' and '", *other, "'; order them alike");
}

/// The views with their classes numbered alike, checked in all but their values.
class CheckedViews {
 public:
  CheckedViews(std::span<const Input> views, std::optional<bool> said_paired, std::string_view method)
      : views_(views.begin(), views.end()) {
    if (count() < 2) refuse(method, " needs at least two views");
    Labels every_class;
    for (Index i = 0; i < count(); ++i) {
      check_euclidean_features(views_[i], method);
      if (!pair_up(views_[0], views_[i], said_paired) && !unpaired_) unpaired_ = i;
      if (views_[i].labels.empty() == labelled()) {
        refuse("only ", name(labelled() ? 0 : i), " has labels; give labels for every view or for none");
      }
      every_class = views_[i].labels.numbered_with(every_class);
    }
    for (Input& view : views_) view.labels = view.labels.numbered_with(every_class);
  }

  Index count() const { return std::ssize(views_); }
  const Input& operator[](Index view) const { return views_[view]; }
  std::string name(Index view) const { return describe_view(view, count()); }
  void replace_data(Index view, Data data) { views_[view].data = std::move(data); }
  /// The views as the problem takes them.
  CheckedViews for_problem(const CrossViewProblem& problem) const {
    if (!problem.takes_pairs_as_classes || labelled() || !paired()) return *this;
    CheckedViews classed = *this;
    const Labels own = Labels::from(all_rows(views_[0].rows()));
    for (Input& view : classed.views_) view.labels = own;
    return classed;
  }

  bool paired() const { return !unpaired_; }
  bool labelled() const { return !views_[0].labels.empty(); }

  /// Refuses views that lack what the problem needs, and options that are out of range.
  void check_for(const CrossViewProblem& problem) const {
    const Needs needs = problem.traits.needs;
    if (needs == Needs::pairs && !paired()) {
      refuse(problem.name, " needs paired rows, but ", why_unpaired(),
             "; pair the rows, or use dcca or cvlda with labels");
    }
    if (needs == Needs::labels || (needs != Needs::nothing && !paired())) check_classes(problem);
    if (problem.dimensions && *problem.dimensions < 1)
      refuse("dimensions is ", *problem.dimensions, "; give at least 1");
    check_kernels(problem);
    check_trials(problem);
    check_not_negative("coupling", problem.views.coupling.value_or(0));
    if (problem.views.coupling && problem.traits.basis == Basis::pooled) {
      refuse(problem.name, " has one map for all views, so coupling has no meaning for it; leave coupling out");
    }
    for (Index i = 1; i < count() && problem.shares_axes(); ++i) {
      if (views_[0].data.cols() != views_[i].data.cols()) {
        refuse(problem.traits.basis == Basis::own ? "coupling" : problem.name,
               " needs views with the same columns, and these have ", views_[0].data.cols(), " and ",
               views_[i].data.cols(), "; use cvlda or cca without coupling");
      }
      check_column_order(views_[0].column_names, views_[i].column_names);
    }
  }

  /// `checked_moments`, with a message that says which view is at fault.
  ColumnMoments moments(Index view, const Job& job) const {
    try {
      return checked_moments(views_[view], job);
    } catch (const InvalidInput& error) {
      refuse("in ", name(view), ", ", error.what());
    }
  }

 private:
  void check_kernels(const CrossViewProblem& problem) const {
    const ViewOptions& options = problem.views;
    const bool own = std::any_of(views_.begin(), views_.end(), [](const Input& view) { return bool(view.kernel); });
    if ((options.landmarks && !options.kernel && !own) || (options.width && !options.kernel)) {
      refuse(options.width ? "width" : "landmarks", " has a meaning only with kernel; set that too");
    }
    HeatKernel{options.width}.check();
    if (own && problem.shares_axes())
      refuse("a view with its own kernel shares no axes, as this method or coupling needs");
    if (problem.traits.keeps_columns && (own || options.kernel || options.coupling)) {
      refuse(problem.name, " chooses among the columns, so it takes no kernel and no coupling");
    }
  }

  void check_trials(const CrossViewProblem& problem) const {
    const ViewOptions& options = problem.views;
    if (!options.ridges.empty() && (options.choose_ridges || std::ssize(options.ridges) != count())) {
      refuse("there are ", options.ridges.size(), " ridges; give one for each of the ", count(),
             " views, or have them chosen");
    }
    for (const double ridge : options.ridges) check_not_negative("ridge", ridge);
    if (options.permutations < 0) refuse("permutations is ", options.permutations, "; give 0 or more");
    const bool has_trials = options.choose_ridges || options.folds || options.permutations > 0;
    if (problem.traits.basis == Basis::pooled && (has_trials || !options.ridges.empty())) {
      refuse(problem.name, " has one map for all views, so it takes one ridge, and no folds or permutations");
    }
  }

  std::string why_unpaired() const {
    const Index other = unpaired_.value_or(0);
    if (views_[0].rows() != views_[other].rows()) {
      return text(name(0), " has ", views_[0].rows(), " rows and ", name(other), ' ', views_[other].rows());
    }
    const auto own = views_[0].labels.class_of_row();
    const auto at = std::mismatch(own.begin(), own.end(), views_[other].labels.class_of_row().begin()).first;
    return at == own.end() ? "the views were said to be unpaired"
                           : text("the labels differ in row ", at - own.begin() + 1);
  }

  void check_classes(const CrossViewProblem& problem) const {
    if (!labelled()) {
      refuse(problem.name, " needs labels", problem.traits.needs == Needs::labels ? "" : " when " + why_unpaired(),
             "; give a class for each row of every view");
    }
    std::vector<Labels> labels;
    for (const Input& view : views_) labels.push_back(view.labels);
    const bool pooled = problem.traits.basis == Basis::pooled;
    if (const Index classes = pooled ? labels[0].classes() : count_shared_classes(labels); classes < 2) {
      refuse(problem.name, " needs at least 2 classes", pooled ? "" : " with rows in more than one view",
             ", and found ", classes, "; check the labels");
    }
  }

  std::vector<Input> views_;
  std::optional<Index> unpaired_;  // The first view whose rows are not those of view 0.
};

}  // namespace eigenweave::detail
