#pragma once

#include <eigenweave/algebra/sparse.hpp>
#include <eigenweave/core/array.hpp>

// Single-threaded SIMD products, dispatched at run time.

namespace eigenweave::kernels {

/// out += factor * left * right. `right` and `out` need contiguous rows, and `right` should fit the cache.
void multiply_add(double factor, ConstView left, ConstView right, View<double> out);
void multiply_add(float factor, View<const float> left, View<const float> right, View<float> out);

/// The width of the tile in which `multiply_add` works on this processor.
Index tile_bytes();

double dot(const double* a, const double* b, Index count);

/// to += factor * from
void add_scaled(double factor, const double* from, double* to, Index count);

}  // namespace eigenweave::kernels
