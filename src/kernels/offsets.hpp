#pragma once

#include <eigenweave/core/array.hpp>

// Passes over the offsets (block(i, j) - origin[j]) * factor of a block of floats or doubles, with SIMD along whichever
// of its rows and columns are contiguous.

namespace eigenweave::kernels {

/// One entry for each column.
struct OffsetSums {
  double* plain;
  double* squares;
  double* largest;  ///< Of the magnitudes.
};

void add_offsets(View<const float> block, const double* origin, double factor, OffsetSums sums);
void add_offsets(ConstView block, const double* origin, double factor, OffsetSums sums);

/// With a factor for each column. Both views have contiguous rows, or both contiguous columns. They may be the same.
void write_offsets(View<const float> block, const double* origin, const double* factors, View<double> out);
void write_offsets(ConstView block, const double* origin, const double* factors, View<double> out);

}  // namespace eigenweave::kernels
