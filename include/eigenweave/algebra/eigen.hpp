#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

#include <eigenweave/core/array.hpp>

// Between the user's Eigen and the plain matrices of compiled code. Compiled code must not include this header.

namespace eigenweave {

/// A column-major Eigen matrix of any size.
template <class Scalar>
using MatrixOf = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;
/// The Eigen matrix of doubles in which results are given.
using Matrix = MatrixOf<double>;
/// The Eigen column of doubles in which results are given.
using Vector = Eigen::VectorXd;

/// Borrows an Eigen matrix, map or block for reading.
template <class Derived>
View<const typename Derived::Scalar> view_of(const Eigen::DenseBase<Derived>& matrix) {
  const Derived& stored = matrix.derived();
  return {stored.data(), stored.rows(), stored.cols(), stored.rowStride(), stored.colStride()};
}

/// Borrows an Eigen matrix, map or block for writing.
template <class Derived>
View<typename Derived::Scalar> writable_view_of(Eigen::DenseBase<Derived>& matrix) {
  Derived& stored = matrix.derived();
  return {stored.data(), stored.rows(), stored.cols(), stored.rowStride(), stored.colStride()};
}

/// A view as an Eigen map, writable if the view is.
template <class T>
auto as_eigen(View<T> view) {
  using Plain = MatrixOf<std::remove_const_t<T>>;
  using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
  return Eigen::Map<std::conditional_t<std::is_const_v<T>, const Plain, Plain>, Eigen::Unaligned, Strides>(
      view.data, view.rows, view.cols, Strides(view.col_stride, view.row_stride));
}

/// Borrows a span as a read-only Eigen column.
inline Eigen::Map<const Vector> as_eigen(std::span<const double> values) { return {values.data(), std::ssize(values)}; }

/// Copies a view into an Eigen matrix, converting the scalar.
template <class Scalar = double, class From = double>
MatrixOf<Scalar> to_eigen(View<const std::type_identity_t<From>> view) {
  MatrixOf<Scalar> matrix(view.rows, view.cols);
  detail::advise_huge_pages(matrix.data(), matrix.size() * sizeof(Scalar));
  copy(view, writable_view_of(matrix));
  return matrix;
}

/// Copies an Eigen matrix into a row-major Array.
inline Array<double> to_array(const Matrix& matrix) { return Array<double>(view_of(matrix)); }

/// Copies an Eigen column into a standard vector.
inline std::vector<double> to_list(const Vector& vector) { return {vector.begin(), vector.end()}; }

}  // namespace eigenweave
