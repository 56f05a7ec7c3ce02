#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/job.hpp>
#include <eigenweave/core/rows.hpp>

namespace eigenweave {

/// The order of the entries within each row.
enum class Order {
  any,           ///< No order is promised.
  by_column,     ///< Ascending columns.
  nearest_first  ///< Ascending values, with equal ones by column.
};

/// Borrowed compressed rows, in any order.
struct SparseView {
  Index cols;                       ///< The width of the matrix.
  std::span<const Index> starts;    ///< Row i is entries starts[i] to below starts[i + 1].
  std::span<const Vertex> columns;  ///< Each entry's column.
  std::span<const double> values;   ///< Each entry's value.

  /// The height of the matrix.
  Index rows() const { return std::ssize(starts) - 1; }
  /// How many entries are stored, explicit zeros included.
  Index entries() const { return starts.back(); }
  /// How many entries one row stores.
  Index length_of(Index row) const { return starts[row + 1] - starts[row]; }
  /// The columns of one row's entries.
  std::span<const Vertex> columns_of(Index row) const { return columns.subspan(starts[row], length_of(row)); }
  /// The values of one row's entries.
  std::span<const double> values_of(Index row) const { return values.subspan(starts[row], length_of(row)); }
  /// Whether some row stores no entry.
  bool has_empty_row() const { return std::adjacent_find(starts.begin(), starts.end()) != starts.end(); }
};

/// Compressed rows. Their order is part of the type, so that code which relies on one cannot be given another.
template <Order Kept>
struct CompressedRows {
  Index cols = 0;               ///< The width of the matrix.
  Buffer<Index> starts = {0};   ///< Row i is entries starts[i] to below starts[i + 1].
  Buffer<Vertex> columns = {};  ///< Each entry's column.
  Buffer<double> values = {};   ///< Each entry's value.

  /// Borrows the rows, forgetting their order.
  /// @{
  SparseView view() const { return {cols, starts, columns, values}; }
  operator SparseView() const { return view(); }
  /// @}

  /// How many rows have been closed.
  Index rows() const { return std::ssize(starts) - 1; }
  /// How many entries those rows store, explicit zeros included.
  Index entries() const { return starts.back(); }
  /// How many entries one row stores.
  Index length_of(Index row) const { return starts[row + 1] - starts[row]; }
  /// The columns of one row's entries.
  std::span<const Vertex> columns_of(Index row) const { return view().columns_of(row); }
  /// The values of one row's entries.
  /// @{
  std::span<const double> values_of(Index row) const { return view().values_of(row); }
  std::span<double> values_of(Index row) { return std::span(values).subspan(starts[row], length_of(row)); }
  /// @}

  /// Adds an entry to the row being written, which `end_row` closes.
  void append(Vertex column, double value) {
    columns.push_back(column);
    values.push_back(value);
  }
  /// Closes the row being written, and starts the next.
  void end_row() { starts.push_back(std::ssize(columns)); }

  /// Moves the entries into the type of the order `Other`, on the caller's word that they are in it.
  template <Order Other>
  CompressedRows<Other> known_to_be() && {
    return {cols, std::move(starts), std::move(columns), std::move(values)};
  }
};

/// A sparse matrix, with each row's entries by ascending column.
using Sparse = CompressedRows<Order::by_column>;
/// Compressed rows whose entries are in no promised order.
using Lists = CompressedRows<Order::any>;

/// A copy of rows whose columns ascend.
Sparse copy_of(SparseView rows);

/// One entry of a sparse row.
struct Entry {
  Vertex column;  ///< Where it lies in the row, from 0.
  double value;   ///< The number stored there.
};

/// One entry of a sparse matrix.
struct Triplet {
  Vertex row;     ///< Where it lies down the matrix, from 0.
  Vertex column;  ///< Where it lies across the matrix, from 0.
  double value;   ///< The number stored there.
};

/// Appends one row's entries. Its arguments are the row, the list to append to and the worker.
using RowFiller = FunctionRef<void(Index, std::vector<Entry>&, int)>;

namespace detail {
Lists build_lists(Index rows, Index cols, const Job& job, RowFiller fill);
Lists select_lists(SparseView matrix, std::span<const Vertex> rows, const Job& job);
}  // namespace detail

/// Builds rows in parallel. `fill` gives each one's entries in the stated order.
template <Order Kept = Order::by_column>
CompressedRows<Kept> build_rows(Index rows, Index cols, const Job& job, RowFiller fill) {
  return detail::build_lists(rows, cols, job, fill).known_to_be<Kept>();
}

/// Sums values by column, one row after another. Keep one for each worker, on a cache line of its own.
class alignas(64) RowSum {
 public:
  /// Starts an empty row of `cols` columns.
  explicit RowSum(Index cols) : sums_(cols, 0), unused_(cols, 1), used_(cols + 1) {}

  /// Adds `value` to the running sum of one column.
  void add(Vertex column, double value) {
    used_[count_] = column;  // Kept only if it is new, which spares a branch that cannot be predicted.
    count_ += unused_[column];
    unused_[column] = 0;
    sums_[column] += value;
  }

  /// Appends the row's entries in order, and starts the next row.
  void finish(std::vector<Entry>& entries);

 private:
  Buffer<double> sums_;
  Buffer<std::uint16_t> unused_;
  Buffer<Vertex> used_;
  Index count_ = 0;
};

/// Puts one row's entries in the order that Sparse needs.
void sort_by_column(std::vector<Entry>& entries);

/// Builds a matrix from entries in any order. Those at one place are summed, and explicit zeros stay.
Sparse from_triplets(Index rows, Index cols, std::span<const Triplet> triplets);

/// A copy with rows and columns swapped. By default it takes one thread.
Sparse transposed(SparseView matrix, const Job& job = Job({.threads = 1}));

/// A new matrix of the given rows, in the given order.
template <Order Kept>
CompressedRows<Kept> select_rows(const CompressedRows<Kept>& matrix, std::span<const Vertex> rows, const Job& job) {
  return detail::select_lists(matrix, rows, job).template known_to_be<Kept>();
}

/// The total of each row, which for a graph is its degrees.
std::vector<double> row_sums(SparseView matrix);
/// The total of each column.
std::vector<double> column_sums(SparseView matrix);

/// The entries (i, i), with zero where none is stored.
std::vector<double> diagonal_of(SparseView matrix, const Job& job);
/// Whether an entry (i, j) with i != j is above zero, which in a graph's Laplacian none is.
bool has_positive_off_diagonal(SparseView matrix, const Job& job);

/// How many rows a breadth-first search from the first row finds at each depth.
std::vector<Index> level_sizes(SparseView matrix);

/// Multiplies entry (i, j) by factors[i] * factors[j].
void scale_both_sides(Sparse& matrix, std::span<const double> factors, const Job& job);

/// Writes matrix * dense to `out`. Both views need contiguous rows.
void multiply(SparseView matrix, ConstView dense, View<double> out, const Job& job);

/// The sparse matrix left * right.
Sparse product(SparseView left, SparseView right, const Job& job);

/// A dense copy, with zero where no entry is stored.
Array<double> to_dense(SparseView matrix);

}  // namespace eigenweave
