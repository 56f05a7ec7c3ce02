#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>

// Sizes of numbers in any units, taken without a square that could overflow or vanish.

namespace eigenweave::detail {

double largest_magnitude(ConstView block);

/// The power of two that brings `magnitude` near 1. Scaling by it is exact.
inline double normalizing_factor(double magnitude) {
  return magnitude > 0 ? std::ldexp(1.0, std::clamp(-std::ilogb(magnitude), -1020, 1020)) : 1;
}

/// A power of two near the largest magnitude.
inline double unit_of(ConstView block) { return 1 / normalizing_factor(largest_magnitude(block)); }

/// Gives a vector length 1, unless it is zero, and returns the length that it had. Dividing by the largest entry first
/// makes most multiples of a vector equal to the bit.
double normalize(std::span<double> vector);

/// Removes, from descending values, those that are at most a share of the first.
inline void drop_below(double share, std::vector<double>& values) {
  if (values.empty()) return;
  std::erase_if(values, [floor = share * values.front()](double value) { return value <= floor; });
}

}  // namespace eigenweave::detail
