#pragma once

#include "kernels/products.hpp"

namespace eigenweave::kernels {

/// The right factor of a product, copied into panels as wide as the kernel's tile. The kernel then reads it in order,
/// which is a quarter faster.
template <class T>
class PackedFactor {
 public:
  void assign(View<const T> matrix) {
    rows_ = matrix.rows;
    values_.resize(matrix.rows * matrix.cols);
    for (Index j = 0; j < matrix.cols; j += width_) {
      const Index width = std::min(width_, matrix.cols - j);
      copy(matrix.middle_cols(j, width), View<T>{values_.data() + j * rows_, rows_, width});
    }
  }

  /// out += factor * left * this
  void multiply_add(T factor, View<const T> left, View<T> out) const {
    for (Index i = 0; i < out.rows; i += cached_rows) {
      const Index height = std::min(cached_rows, out.rows - i);
      for (Index j = 0; j < out.cols; j += width_) {
        const View<const T> panel{values_.data() + j * rows_, rows_, std::min(width_, out.cols - j)};
        kernels::multiply_add(factor, left.middle_rows(i, height), panel, out.block(i, j, height, panel.cols));
      }
    }
  }

  /// Of the left factor, which stay in cache while every panel passes.
  static constexpr Index cached_rows = 48;

 private:
  Index width_ = tile_bytes() / Index{sizeof(T)};
  Index rows_ = 0;
  Buffer<T> values_;
};

}  // namespace eigenweave::kernels
