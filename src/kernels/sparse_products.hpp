#pragma once

#include <eigenweave/algebra/sparse.hpp>
#include <eigenweave/core/array.hpp>

// Single-threaded SIMD products of some rows of a sparse matrix, from `first` on. Views need contiguous rows.

namespace eigenweave::kernels {

/// out = rows * dense, for out.rows rows.
void multiply_sparse_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out);

/// out += rows' * dense, for dense.rows rows.
void add_transposed_rows(const SparseView& matrix, Index first, ConstView dense, View<double> out);

/// A panel's rows are one cache line each, which is the least that an entry of the matrix can fetch.
constexpr Index panel_row_bytes = 64;

struct Blend {
  double of_product = 1;
  double of_panel = 0;
  double of_out = 0;
};

/// out = a blend of rows * panel, the same rows of the panel, and out, which must be finite.
void blend_product(const SparseView& matrix, Index first, Blend blend, View<const float> panel, View<float> out);
void blend_product(const SparseView& matrix, Index first, Blend blend, ConstView panel, View<double> out);

}  // namespace eigenweave::kernels
