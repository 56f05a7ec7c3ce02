#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include <eigenweave/linear/features.hpp>
#include <eigenweave/solve/leading_pairs.hpp>

namespace eigenweave {

/// The usual ridge of the linear and cross-view methods, as a share of a form's mean diagonal.
constexpr double default_ridge = 0.1;
/// A count of axes that sets no limit.
constexpr Index every_axis = std::numeric_limits<Vertex>::max();

/// The directions v in one view's features that make v' objective v / v' constraint v extreme.
struct Quotient {
  Form objective;           ///< The symmetric form above the line.
  Form constraint;          ///< The form below the line, which must be positive definite.
  End end = End::largest;   ///< Which extreme is sought. At the largest, only positive values give axes.
  Index most = every_axis;  ///< A limit on the axes that mean something, such as classes - 1.
  /// The length of each direction. `correlation` and `ridged` multiply it by its eigenvalue.
  Scaling scaling = Scaling::constraint;
};

/// The best `dimensions` directions of a quotient, scaled, or as many as exist. Throws InvalidInput if none does.
inline Eigenpairs solve_quotient(const Features& features, const Quotient& quotient, Index dimensions) {
  Job& job = features.job();
  job.stage("eigenproblem");
  const Eigenpairs all = solve(DensePencil{quotient.objective.matrix, quotient.constraint.matrix},
                               {std::min(quotient.most, job.with_spares(dimensions) + 1), quotient.end}, job);
  std::vector<Vertex> candidates = all_rows(std::ssize(all.values));
  if (quotient.end == End::largest) {
    // The quotient has no units, so a largest value of the size of rounding is no value at all.
    const double floor = std::max(1e-20, 1e-10 * all.values.front());
    std::erase_if(candidates, [&](Vertex k) { return all.values[k] <= floor; });
  }
  if (candidates.empty()) {
    refuse(job.method(), " finds no direction with a positive eigenvalue; give more distinct rows, or try pca");
  }
  Eigenpairs pairs = leading_pairs(all, candidates, dimensions, job.with_spares(0));
  if (quotient.scaling == Scaling::correlation || quotient.scaling == Scaling::ridged) {
    scale_columns(pairs.vectors, pairs.values);
  } else if (quotient.scaling != Scaling::constraint) {
    features.normalize(pairs.vectors, quotient.scaling);
  }
  return pairs;
}

}  // namespace eigenweave
