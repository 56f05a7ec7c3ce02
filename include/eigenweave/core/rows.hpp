#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>

// Picking, ordering and joining the rows of matrices.

namespace eigenweave {

/// The row numbers from 0 to rows - 1, ascending.
std::vector<Vertex> all_rows(Index rows);

/// Each row's place in an order of all rows.
std::vector<Vertex> inverse_of(const std::vector<Vertex>& order);

/// The `count` rows of least key, least first. Equal keys go to the lower row.
std::vector<Vertex> least_first(std::span<const double> keys, Index count);

/// Copies the given rows, in the given order.
template <class From, class To>
void gather_rows(View<From> from, std::span<const Vertex> rows, View<To> to) {
  for (Index i = 0; i < to.rows; ++i) copy(from.middle_rows(rows[i], 1), to.middle_rows(i, 1));
}

/// A new matrix of the given rows, in the given order.
template <class T>
Array<std::remove_const_t<T>> select_rows(View<T> from, std::span<const Vertex> rows) {
  Array<std::remove_const_t<T>> selected(std::ssize(rows), from.cols);
  gather_rows(from, rows, selected.view());
  return selected;
}

/// A new matrix of the given columns, in the given order.
Array<double> select_columns(ConstView matrix, std::span<const Vertex> columns);

/// A new matrix with the rows of `top` and then those of `bottom`, which must be as wide.
Array<double> stack_rows(ConstView top, ConstView bottom);

// Compiled once, so that a caller's debug build cannot replace them with slow copies.
/// \cond
extern template void gather_rows(View<double>, std::span<const Vertex>, View<double>);
extern template void gather_rows(View<const double>, std::span<const Vertex>, View<double>);
/// \endcond

}  // namespace eigenweave
