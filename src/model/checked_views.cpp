#include <set>

#include <eigenweave/evaluate/matching.hpp>

#include "model/prepared_views.hpp"

namespace eigenweave::detail {
namespace {

std::string why_unpaired(const CheckedViews& views) {
  if (views.query.rows() != views.reference.rows()) {
    return text("the query view has ", views.query.rows(), " rows and the reference view ", views.reference.rows());
  }
  const auto own = views.query.labels.class_of_row();
  const auto at = std::mismatch(own.begin(), own.end(), views.reference.labels.class_of_row().begin()).first;
  return at == own.end() ? "the views were said to be unpaired"
                         : text("the labels differ in row ", at - own.begin() + 1);
}

void check_column_order(const std::vector<std::string>& query, const std::vector<std::string>& reference) {
  if (query == reference ||
      std::multiset(query.begin(), query.end()) != std::multiset(reference.begin(), reference.end()))
    return;
  const auto [one, other] = std::mismatch(query.begin(), query.end(), reference.begin());
  refuse("the views have the same columns in different orders: column ", one - query.begin() + 1, " is '", *one,
         "' and '", *other, "'; order them alike");
}

}  // namespace

ColumnMoments moments_of_view(const Input& view, std::string_view whose, Job& job) {
  try {
    return checked_moments(view, job.report().method, job);
  } catch (const InvalidInput& error) {
    refuse("in ", whose, ", ", error.what());
  }
}

CheckedViews::CheckedViews(Input query_view, Input reference_view, std::optional<bool> said_paired,
                           std::string_view method)
    : query(std::move(query_view)), reference(std::move(reference_view)) {
  check_euclidean_features(query, method);
  check_euclidean_features(reference, method);
  paired = pair_up(query, reference, said_paired);
  if (query.labels.empty() != reference.labels.empty()) {
    refuse("only the ", labelled() ? "query" : "reference",
           " view has labels; give labels for both views or for neither");
  }
  if (labelled()) {
    query.labels = query.labels.numbered_with(reference.labels);
    reference.labels = reference.labels.numbered_with(query.labels);
  }
}

void CheckedViews::check_for(const CrossViewProblem& problem) const {
  const std::string& name = problem.name;
  const Needs needs = problem.traits.needs;
  if (needs == Needs::pairs && !paired) {
    refuse(name, " needs paired rows, but ", why_unpaired(*this), "; pair the rows, or use dcca or cvlda with labels");
  }
  if (needs == Needs::labels || (needs == Needs::pairs_or_labels && !paired)) {
    if (!labelled()) {
      refuse(name, " needs labels", needs == Needs::labels ? "" : " when " + why_unpaired(*this),
             "; give a class for each row of both views");
    }
    const bool pooled = problem.traits.basis == Basis::pooled;
    if (const Index classes = pooled ? query.labels.classes() : query.labels.classes_shared_with(reference.labels);
        classes < 2) {
      refuse(name, " needs at least 2 classes", pooled ? "" : " with rows in both views", ", and found ", classes,
             "; check the labels");
    }
  }
  if (problem.dimensions && *problem.dimensions < 1) refuse("dimensions is ", *problem.dimensions, "; give at least 1");
  if (problem.views.landmarks && !problem.views.kernel)
    refuse("landmarks has a meaning only with kernel; set that too");
  check_not_negative("coupling", problem.views.coupling.value_or(0));
  if (problem.views.coupling && problem.traits.basis == Basis::pooled) {
    refuse(name, " has one map for both views, so coupling has no meaning for it; leave coupling out");
  }
  if (problem.shares_axes() && query.data.cols() != reference.data.cols()) {
    refuse(problem.traits.basis == Basis::own ? "coupling" : name,
           " needs views with the same columns, and these have ", query.data.cols(), " and ", reference.data.cols(),
           "; use cvlda or cca without coupling");
  }
  if (problem.shares_axes()) check_column_order(query.column_names, reference.column_names);
}

}  // namespace eigenweave::detail
