#pragma once

#include <cmath>

#include <eigenweave/core/input.hpp>

#include "kernels/distances.hpp"

namespace eigenweave::detail {

/// The distance between two rows of dense features with contiguous rows, Euclidean or Manhattan.
inline double dense_distance(Metric metric, const Data& left, Index i, const Data& right, Index j) {
  return left.visit_dense([&](auto a) {
    return right.visit_dense([&](auto b) {
      return metric == Metric::manhattan ? kernels::manhattan_distance(&a(i, 0), &b(j, 0), a.cols)
                                         : kernels::euclidean_distance(&a(i, 0), &b(j, 0), a.cols);
    });
  });
}

/// The power of two that brings `magnitude` near 1. Scaling by it is exact.
inline double normalizing_factor(double magnitude) {
  return magnitude > 0 ? std::ldexp(1.0, std::clamp(-std::ilogb(magnitude), -1020, 1020)) : 1;
}

}  // namespace eigenweave::detail
