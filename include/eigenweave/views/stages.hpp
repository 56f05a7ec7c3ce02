#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/stages/road.hpp>
#include <eigenweave/views/prepared_views.hpp>

// The cross-view family: one map for each view, into a common space.

namespace eigenweave {

namespace detail {

constexpr double negligible_agreement = 1e-6;

/// The mean correlation of two views' coordinates over the edges of a graph. It is zero for a direction that lives in
/// one view only; such directions and mirror images such as [a; -b] fill the rest of the spectrum.
inline std::vector<double> agreements(ConstView directions, const Views& views, bool by_class) {
  const Job& job = views.job();
  const auto others = static_cast<double>(views.count() - 1);
  const JointForm& graph = by_class ? views.same_class() : views.matched_products();
  std::vector<std::vector<double>> spreads;
  std::vector<std::vector<double>> sums_of_squares;
  for (Index i = 0; i < views.count(); ++i) {
    const ConstView own = views.part_of(directions, i);
    spreads.push_back(views[i].deviations(own));
    sums_of_squares.push_back(by_class ? graph.own(i).values_at(own, own, job) : powers(spreads[i], 2));
    scale(as_column(sums_of_squares[i]), by_class ? 1 / others : static_cast<double>(views[i].rows()));
  }
  std::vector<double> means(directions.cols, 0);
  for_each_pair(views.count(), [&](Index i, Index j) {
    const auto products = graph.cross(i, j).values_at(views.part_of(directions, i), views.part_of(directions, j), job);
    for (Index k = 0; k < directions.cols; ++k) {
      const auto [less, more] = std::minmax(spreads[i][k], spreads[j][k]);
      const double most = std::sqrt(sums_of_squares[i][k] * sums_of_squares[j][k]);
      means[k] += less > negligible_agreement * more && most > 0 ? products[k] / most : std::nan("");
    }
  });
  scale(as_column(means), 2 / (others * (others + 1)));
  return means;
}

/// The share of each direction's ridged variance that is its own, which is small along components of little variance.
inline std::vector<double> trust_in(ConstView directions, const Features& view) {
  std::vector<double> shares = powers(view.deviations(directions), 2);
  const std::vector<double> norms = column_dots(directions, directions, view.job());
  // Noise spreads the variances of its components up to four times their level, the more so the fewer the rows are.
  const std::vector<double> variances = powers(view.deviations(Form::identity(view.cols()).matrix), 2);
  const auto cols = static_cast<double>(view.cols());
  const double noise = variances[least_first(variances, view.cols() / 2 + 1).back()];
  const double ridge = default_ridge / cols  // The mean squared row norm is 1.
                       + 4 * noise * std::min(1.0, cols / static_cast<double>(view.rows()));
  for (std::size_t k = 0; k < shares.size(); ++k) shares[k] /= shares[k] + ridge * norms[k];
  return shares;
}

inline Directions solve_views(const CrossViewProblem& problem, const Views& views) {
  Job& job = views.job();
  job.stage("graphs");
  const Index size = views.total_cols();
  job.require_memory(64.0 * static_cast<double>(size * size), "the eigenproblem", "lower the energy");
  Directions found = problem.directions(views.with_coupling(problem.views.coupling.value_or(0)));
  if (found.vectors.rows() != size || found.vectors.cols() != std::ssize(found.values) || !all_finite(found.vectors)) {
    refuse("the method gave ", found.values.size(), " values, so its directions must be finite and ", size, " x ",
           found.values.size());
  }
  return found;
}

/// Drops the candidates on which the views disagree, keeps the leading ones, and scales them.
inline Placement place_views(const CrossViewProblem& problem, const PreparedViews& prepared, const Directions& found) {
  const Views& views = prepared.views;
  Job& job = views.job();
  std::vector<Vertex> candidates = all_rows(std::ssize(found.values));
  const bool judged = problem.traits.basis == Basis::own;
  std::vector<double> agreement;
  if (judged) {
    const std::vector<double> all =
        agreements(found.vectors, views, problem.traits.needs == Needs::labels || !views.paired());
    std::erase_if(candidates, [&](Vertex k) { return !(all[k] > negligible_agreement); });
    for (const Vertex k : candidates) agreement.push_back(all[k]);
  }
  if (candidates.empty()) refuse("the views share no direction; check that their rows or labels correspond");
  if (problem.dimensions > std::ssize(candidates)) {
    job.note(text("only ", candidates.size(), " of the ", problem.dimensions.value_or(0), " axes asked for exist"));
  }
  Eigenpairs kept = leading_pairs(found, candidates, problem.dimensions.value_or(every_axis));
  agreement.resize(kept.values.size());
  if (judged) job.measured("agreement", agreement);

  Placement placed{kept.vectors, {}, kept.values, kept.diagnostics};
  // A ridge on each view's variance lowers the correlation, and the axes' lengths, by the roots of these shares.
  std::vector<double> trusted = agreement;
  for (Index i = 0; i < views.count() && judged; ++i) {
    const std::vector<double> shares = trust_in(views.part_of(kept.vectors.view(), i), views[i]);
    scale_rows(as_column(trusted), powers(shares, 1.5 / static_cast<double>(views.count())));
  }
  if (judged && problem.scaling == Scaling::unit_variance) placed.match_weights = trusted;
  for (Index i = 0; i < views.count(); ++i) {
    const View<double> own = views.part_of(kept.vectors.view(), i);
    if (judged && problem.scaling != Scaling::constraint) views[i].normalize(own, problem.scaling);
    if (judged && problem.scaling == Scaling::correlation) scale_columns(own, agreement);
    if (judged && problem.scaling == Scaling::ridged) scale_columns(own, trusted);
    const Features& features = problem.traits.basis == Basis::pooled ? views.pooled() : views[i];
    placed.mappings.push_back(prepared.mapping(i, features.map(own)));
  }
  return placed;
}

}  // namespace detail

template <CrossViewMethod Method>
struct Stages<Method> {
  static detail::PreparedViews prepare(const Method& method, std::span<const Input> views, Job& job) {
    const CrossViewProblem problem = problem_of(method);
    job.report().method = problem.name;
    const detail::CheckedViews input(views, problem.views.paired, problem.name);
    input.check_for(problem);
    return prepare_views(input, problem, job);
  }

  static Directions solve(const Method& method, const detail::PreparedViews& prepared, Job& /*job*/) {
    return detail::solve_views(problem_of(method), prepared.views);
  }

  static Placement place(const Method& method, const detail::PreparedViews& prepared, const Directions& found,
                         Job& /*job*/) {
    return place_views(problem_of(method), prepared, found);
  }
};

}  // namespace eigenweave
