#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <type_traits>

#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/index.hpp>

// Plain matrices. These cross between headers and compiled code, which Eigen objects never do: the two sides may have
// different Eigen versions and alignments. eigen.hpp converts without copying.

namespace eigenweave {

/// A borrowed matrix with any strides.
template <class T>
struct View {
  T* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = cols;
  Index col_stride = 1;

  T& operator()(Index i, Index j) const { return data[i * row_stride + j * col_stride]; }
  bool has_contiguous_rows() const { return col_stride == 1 || cols <= 1; }
  /// Needs contiguous rows.
  std::span<T> row(Index i) const { return {data + i * row_stride, static_cast<std::size_t>(cols)}; }

  View block(Index top, Index left, Index height, Index width) const {
    return {data + top * row_stride + left * col_stride, height, width, row_stride, col_stride};
  }
  View middle_rows(Index first, Index count) const { return block(first, 0, count, cols); }
  View middle_cols(Index first, Index count) const { return block(0, first, rows, count); }
  /// As a column.
  View diagonal() const { return {data, std::min(rows, cols), 1, row_stride + col_stride, 1}; }
  View transposed() const { return {data, cols, rows, col_stride, row_stride}; }

  operator View<const T>() const { return {data, rows, cols, row_stride, col_stride}; }
};

using ConstView = View<const double>;

/// Contiguous values as a matrix of one column.
template <class Values>
auto as_column(Values&& values) {
  return View<std::remove_pointer_t<decltype(values.data())>>{values.data(), std::ssize(values), 1};
}

/// One row, repeated without taking memory.
inline ConstView repeated(std::span<const double> row, Index times) { return {row.data(), times, std::ssize(row), 0}; }

/// A matrix of ones that takes no memory.
inline ConstView ones(Index rows, Index cols = 1) {
  static constexpr double one = 1;
  return {&one, rows, cols, 0, 0};
}

/// Copies between views of one shape, converting the scalar.
template <class From, class To>
inline void copy(View<From> from, View<To> to) {
  const auto convert = [](From value) { return static_cast<To>(value); };
  if (from.has_contiguous_rows() && to.has_contiguous_rows()) {
    for (Index i = 0; i < from.rows; ++i) {
      std::transform(from.row(i).begin(), from.row(i).end(), to.row(i).begin(), convert);
    }
    return;
  }
  constexpr Index strip = 32;  // Few enough rows that a transposing copy stays in cache.
  for (Index top = 0; top < from.rows; top += strip) {
    const Index bottom = std::min(top + strip, from.rows);
    for (Index j = 0; j < from.cols; ++j) {
      for (Index i = top; i < bottom; ++i) to(i, j) = convert(from(i, j));
    }
  }
}

// Compiled once, or a caller's debug build would give the whole program its own slow copies of them.
extern template void copy(View<double>, View<double>);
extern template void copy(View<const double>, View<double>);
extern template void copy(View<const double>, View<float>);
extern template void copy(View<float>, View<double>);
extern template void copy(View<const float>, View<double>);
extern template void copy(View<const float>, View<float>);

/// An owned row-major matrix.
template <class T>
class Array {
 public:
  Array() = default;
  /// Leaves the entries unset.
  Array(Index rows, Index cols) : values_(rows * cols), rows_(rows), cols_(cols) {}
  Array(Index rows, Index cols, T value) : values_(rows * cols, value), rows_(rows), cols_(cols) {}
  template <class From>
  explicit Array(View<From> from) : Array(from.rows, from.cols) {
    copy(from, view());
  }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }
  T& operator()(Index i, Index j) { return values_[i * cols_ + j]; }
  const T& operator()(Index i, Index j) const { return values_[i * cols_ + j]; }
  std::span<T> row(Index i) { return view().row(i); }
  std::span<const T> row(Index i) const { return view().row(i); }

  View<T> view() { return {values_.data(), rows_, cols_}; }
  View<const T> view() const { return {values_.data(), rows_, cols_}; }
  operator View<T>() & { return view(); }
  operator View<const T>() const { return view(); }

 private:
  Buffer<T> values_;
  Index rows_ = 0;
  Index cols_ = 0;
};

}  // namespace eigenweave

// Likewise.
extern template class std::vector<double, eigenweave::detail::BufferAllocator<double>>;
extern template class std::vector<float, eigenweave::detail::BufferAllocator<float>>;
extern template class std::vector<eigenweave::Index, eigenweave::detail::BufferAllocator<eigenweave::Index>>;
extern template class std::vector<eigenweave::Vertex, eigenweave::detail::BufferAllocator<eigenweave::Vertex>>;
