#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>

// Sizes of numbers in any units, taken without a square that could overflow or vanish.

namespace eigenweave::detail {

inline double largest_magnitude(ConstView block) {
  double largest = 0;
  for (Index i = 0; i < block.rows; ++i) {
    for (Index j = 0; j < block.cols; ++j) largest = std::max(largest, std::abs(block(i, j)));
  }
  return largest;
}

/// The power of two that brings `magnitude` near 1. Scaling by it is exact.
inline double normalizing_factor(double magnitude) {
  return magnitude > 0 ? std::ldexp(1.0, std::clamp(-std::ilogb(magnitude), -1020, 1020)) : 1;
}

/// Gives a vector length 1, unless it is zero, and returns the length that it had. Dividing by the largest entry first
/// makes most multiples of a vector equal to the bit.
inline double normalize(std::span<double> vector) {
  const double largest = largest_magnitude(as_column(vector));
  if (largest == 0) return 0;
  double squared = 0;
  for (double& entry : vector) {
    entry /= largest;
    squared += entry * entry;
  }
  const double scale = 1 / std::sqrt(squared);
  for (double& entry : vector) entry *= scale;
  return largest / scale;
}

/// Removes, from descending values, those that are at most a share of the first.
inline void drop_below(double share, std::vector<double>& values) {
  std::erase_if(values, [floor = share * values.front()](double value) { return value <= floor; });
}

}  // namespace eigenweave::detail
