#pragma once

#include <optional>
#include <vector>

#include <eigenweave/model/centered.hpp>

namespace eigenweave {

/// Leading eigenpairs of Z' Z.
struct PrincipalAxes {
  Array<double> axes;                   ///< Orthonormal columns, each with its entry of largest magnitude positive.
  std::vector<double> sums_of_squares;  ///< Along each axis, descending.
};

/// Where the principal axes end: at whichever limit comes first.
struct AxisLimits {
  std::optional<Index> count = {};  ///< With a count, a large matrix needs neither Z' Z nor Z Z'.
  double energy = 1;                ///< The share of the variance to reach. It cannot be combined with a count.
  double floor = 1e-10;             ///< Of a sum of squares, relative to the largest.
};

/// Works on the smaller of Z' Z and Z Z'. The matrix must not be zero.
PrincipalAxes principal_axes(const Centered& matrix, const AxisLimits& limits, Job& job);

}  // namespace eigenweave
