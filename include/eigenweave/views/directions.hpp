#pragma once

#include <algorithm>

#include <eigenweave/views/two_views.hpp>

// The problems that a cross-view method can state.

namespace eigenweave {

/// Candidate axes of the common space, best first. Each vector stacks one direction for each view.
using Directions = Eigenpairs;

/// The general problem: minimise w' intrinsic w subject to w' penalty w = 1.
struct Contrast {
  JointForm intrinsic;  ///< The form of the pairs to pull together.
  JointForm penalty;    ///< The form of the pairs to keep apart, or a scale constraint.
  /// Added to both forms, as a share of each view's mean diagonal. Ridging the penalty alone would favour noise.
  double ridge = default_ridge;
  bool indefinite = false;  ///< Whether `intrinsic` has a negative part. It is then not ridged.
  Index most = every_axis;  ///< A limit on the candidates. There are never more than the narrowest view has columns.
};

/// Solves a contrast, with the views' ridges and coupling. The values are the smallest eigenvalues, ascending.
inline Directions minimize(const Views& views, const Contrast& contrast) {
  views.job().stage("eigenproblem");
  const Form plain = contrast.intrinsic.stacked();
  if (!contrast.indefinite && !(plain.mean_diagonal() > 0)) {
    refuse("the intrinsic graph has no edges; raise neighbors, or check the labels");
  }
  const Form penalty = views.ridged(contrast.penalty, contrast.ridge).stacked();
  Form intrinsic = contrast.indefinite ? plain : views.ridged(contrast.intrinsic, contrast.ridge).stacked();
  if (views.coupling() > 0) {
    // The diagonal of an indefinite form may cancel, and so says nothing of its size.
    const double weight = views.coupling() * (contrast.indefinite ? penalty : plain).mean_diagonal();
    intrinsic = weight * views.differences().stacked() + intrinsic;
  }
  return solve(DensePencil{intrinsic.matrix, penalty.matrix}, {std::min(contrast.most, views.fewest_cols())},
               views.job());
}

/// Maximises the form's cross terms against its own terms, ridged. This is `minimize` against those own terms, and for
/// two views costs a fraction of it. The values are the maxima, descending.
inline Directions correlate(const Views& views, const JointForm& form, double ridge) {
  views.job().stage("eigenproblem");
  const JointForm ridged = views.ridged(form, ridge);
  Directions found = detail::largest_cross_terms(ridged, false, every_axis, views.job());
  if (views.coupling() == 0 || found.values.empty()) return found;

  // Dividing the cross terms by their largest value puts the objective on the scale of the constraint, against which
  // the coupling is measured.
  const double unit = std::max(1.0, found.values.front());
  found =
      minimize(views.with_ridges({}), {(1 / unit * ridged).with_own_terms_of(ridged), ridged.without_cross_terms(), 0});
  for (double& value : found.values) value = unit * (1 - value);
  found.end = End::largest;
  return found;
}

/// Maximises the form's cross terms against the directions' norms. It may stop after those `wanted` and the next, which
/// shows the gap.
inline Directions covary(const Views& views, const JointForm& form, Index wanted = every_axis) {
  if (views.coupling() > 0) return correlate(views.with_ridges({}), form.with_own_terms_of(views.norms()), 0);
  views.job().stage("eigenproblem");
  return detail::largest_cross_terms(form, true, std::min(wanted, every_axis) + 1, views.job());
}

/// Turns sums of products into covariances in the input's units. Of more than two views they are the mean over every
/// two, as a share of a view's total variance.
inline Directions as_covariances(Directions found, const Views& views) {
  const auto rows = static_cast<double>(views[0].rows());
  const auto others = static_cast<double>(views.count() - 1);
  const double edges = views.paired() ? rows - 1 : views.class_edges().same * 2 / (others * (others + 1));
  // A standardised column has variance 1 over n, and a covariance divides by n - 1.
  const auto unit = [&](const Features& x) {
    return others > 1 ? 1 : x.unit() * (x.is_standardized() && views.paired() ? std::sqrt(edges / rows) : 1);
  };
  for (double& value : found.values) value = value / edges / others * unit(views[0]) * unit(views[1]);
  return found;
}

/// The stacked maps that take each view to its ridge regression estimate of the narrowest, over pairs or else over the
/// rows of a class. Coupling draws them towards the identity.
inline Array<double> predictions_of_narrowest(const Views& views) {
  Index target = views.count() - 1;
  while (views[target].cols() > views.fewest_cols()) --target;
  const JointForm matched = views.paired() ? views.pairs() : views.same_class();
  const auto others = static_cast<double>(views.count() - 1);
  Array<double> maps(views.total_cols(), views[target].cols());
  for (Index i = 0; i < views.count(); ++i) {
    const View<double> map = views.part_of(maps.view(), i);
    if (i == target) {
      copy(Form::identity(map.cols).matrix.view(), map);
      continue;
    }
    const ConstView products = matched.cross(std::min(i, target), std::max(i, target)).matrix;
    copy(i < target ? products : products.transposed(), map);
    const Form scatter = 1 / others * matched.own(i);
    add_scaled(views.coupling() * scatter.mean_diagonal(), ones(map.cols), map.diagonal());
    const auto root = definite_factor(scatter.ridged(default_ridge + views.coupling()).matrix, views.job());
    if (!root) refuse("no class has rows in more than one view; check the labels");
    solve_triangular(*root, Triangle::upper_transposed, map, views.job());
    solve_triangular(*root, Triangle::upper, map, views.job());
  }
  return maps;
}

/// All directions in the span of the stacked `maps`, scaled so that the ridged form is 1 on each. The values are their
/// scatters, descending.
inline Directions whiten(const Views& views, ConstView maps, const JointForm& form, double ridge) {
  Job& job = views.job();
  job.stage("eigenproblem");
  const auto within_span = [&](const JointForm& whole) {
    Form part{product(maps.transposed(), product(whole.stacked().matrix, maps, job), job)};
    mirror_upper(part.matrix);
    return part;
  };
  const Form spread = within_span(views.scatters());
  const Form noise = within_span(form).ridged(views.ridge_of(views.count() - 1, ridge)) + 1e-12 * spread.ridged(1);
  Directions found = solve(DensePencil{spread.matrix, noise.matrix}, {maps.cols, End::largest}, job);
  found.vectors = product(maps, found.vectors, job);
  return found;
}

/// One map for all views, from a problem on `views.pooled()`.
inline Directions for_all_views(const Views& views, const Quotient& quotient) {
  Directions found = solve_quotient(views.pooled(), quotient, every_axis);
  const Array<double> one = found.vectors;
  for (Index i = 1; i < views.count(); ++i) found.vectors = stack_rows(found.vectors, one);
  return found;
}

/// Minimises w' normal w - 2 w' t for each column t of the stacked targets. The solutions are rotated so that the
/// leading ones explain the most, which the values measure.
inline Directions regress(const Views& views, const JointForm& normal, ConstView targets) {
  views.job().stage("eigenproblem");
  Directions found = solve(CrossProduct{targets, normal.stacked().matrix}, {every_axis, End::largest}, views.job());
  found.vectors = Array<double>(found.vectors.view().middle_rows(0, targets.rows));
  scale_columns(found.vectors, found.values);
  found.values = powers(found.values, 2);
  return found;
}

}  // namespace eigenweave
