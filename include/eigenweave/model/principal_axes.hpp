#pragma once

#include <span>
#include <vector>

#include <eigenweave/input/centered.hpp>

namespace eigenweave {

/// Leading eigenpairs of Z' Z.
struct PrincipalAxes {
  Array<double> axes;                   ///< Orthonormal columns, each with its entry of largest magnitude positive.
  std::vector<double> sums_of_squares;  ///< Along each axis, descending.
};

// Both functions work on the smaller of Z' Z and Z Z'. The matrix must not be zero.

/// The fewest axes that hold the share `energy` of the variance, and none with under 1e-10 of the first one's.
PrincipalAxes axes_holding(const Centered& matrix, double energy, Job& job);

/// The first `count` axes, or as many as stand out from rounding. A large matrix then needs neither Z' Z nor Z Z'.
/// `variances` are those of Z's columns.
PrincipalAxes leading_axes(const Centered& matrix, std::span<const double> variances, Index count, Job& job);

}  // namespace eigenweave
