#pragma once

#include <eigenweave/core/index.hpp>

// Distances by direct differences in double, dispatched at run time. They settle every near-tie, and do not depend on
// which row comes first. A and B are float or double.

namespace eigenweave::kernels {

/// Right at any scale, though the squares would overflow or vanish.
template <class A, class B>
double euclidean_distance(const A* a, const B* b, Index count);

template <class A, class B>
double manhattan_distance(const A* a, const B* b, Index count);

}  // namespace eigenweave::kernels
