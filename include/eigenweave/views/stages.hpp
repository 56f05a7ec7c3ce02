#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/stages/road.hpp>
#include <eigenweave/views/agreement.hpp>
#include <eigenweave/views/prediction.hpp>
#include <eigenweave/views/prepared_views.hpp>
#include <eigenweave/views/trials.hpp>

// The cross-view family: one map for each view, into a common space.

namespace eigenweave {

namespace detail {

inline Directions solve_views(const CrossViewProblem& problem, const Views& views) {
  Job& job = views.job();
  job.stage("graphs");
  const Index size = views.total_cols();
  if (!problem.traits.keeps_columns)
    job.require_memory(64.0 * static_cast<double>(size * size), "the eigenproblem", "lower the energy");
  const Views coupled = views.with_coupling(problem.views.coupling.value_or(0));
  const Views ridged = coupled.with_ridges(validated_ridges(problem, coupled));
  Directions found = problem.directions(ridged);
  if (found.vectors.rows() != size || found.vectors.cols() != std::ssize(found.values) || !all_finite(found.vectors)) {
    refuse("the method gave ", found.values.size(), " values, so its directions must be finite and ", size, " x ",
           found.values.size());
  }
  if (problem.views.permutations == 0) return found;
  // Ridges that were chosen for the true pairing would favour it over the shuffles.
  const Views neutral =
      problem.views.choose_ridges ? coupled.with_ridges(std::vector(views.count(), default_ridge)) : ridged;
  test_by_permutation(problem, neutral, problem.views.choose_ridges ? problem.directions(neutral) : found);

  return found;
}

/// Whether axes of these lengths amount to under two and a half. The cosine gives up a row's length, which is one
/// dimension of many for faces, but most of what there is where classes lie along a line or in a plane.
inline bool fill_few_axes(std::span<const double> lengths) {
  const std::vector<double> squares = powers(lengths, 2);
  return std::pow(sum_of(squares), 2) < 2.5 * dot(squares, squares);
}

/// Drops the candidates on which the views disagree, keeps the leading ones, and scales them. A trial needs no
/// loadings and no predictions.
inline Placement place_views(const CrossViewProblem& problem, const PreparedViews& prepared, const Directions& found,
                             bool is_final) {
  const Views& views = prepared.views;
  Job& job = views.job();
  std::vector<Vertex> candidates = all_rows(std::ssize(found.values));
  const bool judged = problem.traits.basis == Basis::own;
  std::vector<double> agreement;
  if (judged) {
    const bool by_class = is_judged_by_class(problem, views);
    const std::vector<double> all = agreements(found.vectors, views, by_class);
    std::erase_if(candidates, [&](Vertex k) { return !(all[k] > negligible_agreement); });
    // Two classes differ along one line. Faint axes beside it would have matches scored by their angle to that line.
    if (by_class && !problem.dimensions && views.shared_classes() == 2 && !candidates.empty() &&
        std::ranges::count_if(candidates, [&](Vertex k) { return 1.5 * all[k] > all[candidates[0]]; }) == 1) {
      candidates.resize(1);
    }
    for (const Vertex k : candidates) agreement.push_back(all[k]);
  }
  if (candidates.empty()) refuse("the views share no direction; check that their rows or labels correspond");
  if (problem.dimensions > std::ssize(candidates)) {
    job.note(text("only ", candidates.size(), " of the ", problem.dimensions.value_or(0), " axes asked for exist"));
  }
  Eigenpairs kept = leading_pairs(found, candidates, problem.dimensions.value_or(every_axis), job.with_spares(0));
  agreement.resize(kept.vectors.cols());
  if (judged) job.measured("agreement", agreement);

  Placement placed{kept.vectors, {}, kept.values, kept.diagnostics};
  // A ridge on each view's variance lowers the correlation, and the axes' lengths, by the roots of these shares.
  std::vector<double> trusted = agreement;
  for (Index i = 0; i < views.count() && judged; ++i) {
    const std::vector<double> shares = trust_in(views.part_of(kept.vectors.view(), i), views[i]);
    scale_rows(as_column(trusted), powers(shares, 1.5 / static_cast<double>(views.count())));
  }
  if (judged && problem.scaling == Scaling::unit_variance) placed.match_weights = trusted;
  const bool views_share_units =
      judged && problem.scaling != Scaling::constraint && problem.scaling != Scaling::unit_norm;
  if (views_share_units && fill_few_axes(problem.scaling == Scaling::correlation ? agreement : trusted))
    job.chose("score", "euclidean");
  for (Index i = 0; i < views.count(); ++i) {
    const View<double> own = views.part_of(kept.vectors.view(), i);
    if (judged && problem.scaling != Scaling::constraint) views[i].normalize(own, problem.scaling);
    if (judged && problem.scaling == Scaling::correlation) scale_columns(own, agreement);
    if (judged && problem.scaling == Scaling::ridged) scale_columns(own, trusted);
    const Features& features = problem.traits.basis == Basis::pooled ? views.pooled() : views[i];
    const std::shared_ptr<ViewMap> mapping = prepared.mapping(i, features, own, is_final);
    if (is_final && views.paired() && problem.traits.basis != Basis::pooled)
      add_regressions(*mapping, prepared, i, own);
    placed.mappings.push_back(mapping);
  }
  return placed;
}

}  // namespace detail

/// The stages of the cross-view family.
template <CrossViewMethod Method>
struct Stages<Method> {
  /// Checks the views against the method's needs, and brings each to its principal components.
  static detail::PreparedViews prepare(const Method& method, std::span<const Input> views, Job& job) {
    const CrossViewProblem problem = problem_of(method);
    job.report().method = problem.name;
    const auto input = detail::CheckedViews(views, problem.views.paired, problem.name).for_problem(problem);
    input.check_for(problem);
    return prepare_views(input, problem, job);
  }

  /// Has the method find its directions, with any chosen ridges and permutation test.
  static Directions solve(const Method& method, const detail::PreparedViews& prepared, Job& /*job*/) {
    return detail::solve_views(problem_of(method), prepared.views);
  }

  /// Drops the directions on which the views disagree, scales the leading ones, and makes each view's map.
  static Placement place(const Method& method, const detail::PreparedViews& prepared, const Directions& found,
                         Job& /*job*/) {
    return place_views(problem_of(method), prepared, found, true);
  }
};

}  // namespace eigenweave
