#pragma once

#include <span>

#include <eigenweave/core/array.hpp>

namespace eigenweave::detail {

/// The springs from one point to all others. Without weights, each has the weight 1.
struct Springs {
  const float* lengths;
  const float* weights;
};

/// For a point x at the distances d_j from the columns y_j of `others`, writes the sum of
/// w_j (l_j / d_j - 1) (x - y_j) to `pull`, and returns that of w_j (l_j - d_j)^2. `others` needs contiguous rows.
double pull_on(std::span<const double> point, ConstView others, Springs springs, std::span<double> pull);

}  // namespace eigenweave::detail
