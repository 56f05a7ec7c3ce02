#pragma once

#include <optional>

#include <eigenweave/core/array.hpp>

// Distances by direct differences in double, dispatched at run time. They settle every near-tie, and do not depend on
// which row comes first. A and B are float or double.

namespace eigenweave::kernels {

/// Right at any scale, though the squares would overflow or vanish.
template <class A, class B>
double euclidean_distance(const A* a, const B* b, Index count);

template <class A, class B>
double manhattan_distance(const A* a, const B* b, Index count);

/// Adds to out(i, j) the sum over k of |left(i, k) - right(k, j)|; or, given a scale, of (scale * that)^2. The lanes
/// run across the pairs, so its rounding is not that of the two above. All three need contiguous rows.
void add_differences(std::optional<double> scale, ConstView left, ConstView right, View<double> out);

}  // namespace eigenweave::kernels
