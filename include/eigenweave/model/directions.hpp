#pragma once

#include <vector>

#include <eigenweave/model/linear_problem.hpp>
#include <eigenweave/model/two_views.hpp>

// The ways to solve a cross-view method's problem.

namespace eigenweave {

/// Candidate axes of the common space, best first: column k of `query` and column k of `reference` belong together.
struct Directions {
  std::vector<double> values;
  Array<double> query;
  Array<double> reference;
};

/// The general problem: minimise w' intrinsic w subject to w' penalty w = 1, for w = [a; b].
struct Contrast {
  JointForm intrinsic;  ///< Of the pairs to pull together.
  JointForm penalty;    ///< Of the pairs to keep apart, or a scale constraint.
  /// Added to both forms, as a share of each view's mean diagonal. Ridging the penalty alone would favour noise.
  double ridge = default_ridge;
  bool indefinite = false;  ///< Whether `intrinsic` has a negative part. It is then not ridged.
  Index most = every_axis;  ///< Of candidates. There are never more than the narrower view has columns.
};

/// The values are the smallest eigenvalues, ascending.
Directions minimize(const TwoViews& views, const Contrast& contrast);

/// Maximises a' C b subject to a' Q a = b' R b = 1, with Q and R ridged. This is `minimize` against the form's own
/// diagonal blocks, at a fraction of the cost. The values are the maxima, descending.
Directions correlate(const TwoViews& views, const JointForm& form, double ridge);

/// The same subject to |a| = |b| = 1. It may stop after those `wanted` and the next, which shows the gap.
Directions covary(const TwoViews& views, const Form& cross, Index wanted = every_axis);

/// One map for both views, from a problem on `views.pooled()`.
Directions for_both_views(const TwoViews& views, const Quotient& quotient);

/// Minimises w' normal w - 2 w' [query_targets; reference_targets] for each column of the targets. The solutions are
/// rotated so that the leading ones explain the most, which the values measure.
Directions regress(const TwoViews& views, const JointForm& normal, ConstView query_targets,
                   ConstView reference_targets);

}  // namespace eigenweave
