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
  T* data = nullptr;        ///< The entry (0, 0).
  Index rows = 0;           ///< The height of the matrix.
  Index cols = 0;           ///< The width of the matrix.
  Index row_stride = cols;  ///< Entries from one row to the next. The default is row-major.
  Index col_stride = 1;     ///< Entries from one column to the next.

  /// The entry in row i and column j, from 0. Bounds are not checked.
  T& operator()(Index i, Index j) const { return data[i * row_stride + j * col_stride]; }
  /// Whether each row's entries lie side by side in memory.
  bool has_contiguous_rows() const { return col_stride == 1 || cols <= 1; }
  /// Row i, of a view with contiguous rows.
  std::span<T> row(Index i) const { return {data + i * row_stride, static_cast<std::size_t>(cols)}; }

  /// The part whose first entry is (top, left), in the same memory.
  View block(Index top, Index left, Index height, Index width) const {
    return {data + top * row_stride + left * col_stride, height, width, row_stride, col_stride};
  }
  /// `count` whole rows from `first` on, in the same memory.
  View middle_rows(Index first, Index count) const { return block(first, 0, count, cols); }
  /// `count` whole columns from `first` on, in the same memory.
  View middle_cols(Index first, Index count) const { return block(0, first, rows, count); }
  /// The entries (i, i) as one column, in the same memory.
  View diagonal() const { return {data, std::min(rows, cols), 1, row_stride + col_stride, 1}; }
  /// The same memory with rows and columns swapped.
  View transposed() const { return {data, cols, rows, col_stride, row_stride}; }

  /// A writable view serves wherever a read-only one is wanted.
  operator View<const T>() const { return {data, rows, cols, row_stride, col_stride}; }
};

/// A read-only view of doubles, which most functions take.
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
/// \cond
extern template void copy(View<double>, View<double>);
extern template void copy(View<const double>, View<double>);
extern template void copy(View<const double>, View<float>);
extern template void copy(View<float>, View<double>);
extern template void copy(View<const float>, View<double>);
extern template void copy(View<const float>, View<float>);
/// \endcond

/// An owned row-major matrix.
template <class T>
class Array {
 public:
  /// A matrix of no rows and no columns.
  Array() = default;
  /// A matrix whose entries are left unset.
  Array(Index rows, Index cols) : values_(rows * cols), rows_(rows), cols_(cols) {}
  /// A matrix with `value` in every entry.
  Array(Index rows, Index cols, T value) : values_(rows * cols, value), rows_(rows), cols_(cols) {}
  /// Copies a view, converting the scalar.
  template <class From>
  explicit Array(View<From> from) : Array(from.rows, from.cols) {
    copy(from, view());
  }

  /// The height of the matrix.
  Index rows() const { return rows_; }
  /// The width of the matrix.
  Index cols() const { return cols_; }
  /// All entries, row after row.
  /// @{
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }
  /// @}
  /// The entry in row i and column j, from 0. Bounds are not checked.
  /// @{
  T& operator()(Index i, Index j) { return values_[i * cols_ + j]; }
  const T& operator()(Index i, Index j) const { return values_[i * cols_ + j]; }
  /// @}
  /// The entries of row i, from 0.
  /// @{
  std::span<T> row(Index i) { return view().row(i); }
  std::span<const T> row(Index i) const { return view().row(i); }
  /// @}

  /// Borrows the whole matrix, which must outlive the view.
  /// @{
  View<T> view() { return {values_.data(), rows_, cols_}; }
  View<const T> view() const { return {values_.data(), rows_, cols_}; }
  operator View<T>() & { return view(); }
  operator View<const T>() const { return view(); }
  /// @}

 private:
  Buffer<T> values_;
  Index rows_ = 0;
  Index cols_ = 0;
};

}  // namespace eigenweave

// These too are compiled once, so that a caller's debug build cannot replace them with slow copies.
extern template class std::vector<double, eigenweave::detail::BufferAllocator<double>>;
extern template class std::vector<float, eigenweave::detail::BufferAllocator<float>>;
extern template class std::vector<eigenweave::Index, eigenweave::detail::BufferAllocator<eigenweave::Index>>;
extern template class std::vector<eigenweave::Vertex, eigenweave::detail::BufferAllocator<eigenweave::Vertex>>;
