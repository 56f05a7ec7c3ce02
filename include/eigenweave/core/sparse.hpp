#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/job.hpp>
#include <eigenweave/core/rows.hpp>

namespace eigenweave {

/// A sparse matrix in compressed rows. Columns ascend within a row, unless an alias of this type says otherwise.
struct Sparse {
  Index cols = 0;
  Buffer<Index> starts = {0};  ///< Row i is entries starts[i] to starts[i + 1].
  Buffer<Vertex> columns = {};
  Buffer<double> values = {};

  Index rows() const { return std::ssize(starts) - 1; }
  Index entries() const { return starts.back(); }
  Index length_of(Index row) const { return starts[row + 1] - starts[row]; }
  std::span<const Vertex> columns_of(Index row) const {
    return std::span(columns).subspan(starts[row], length_of(row));
  }
  std::span<const double> values_of(Index row) const { return std::span(values).subspan(starts[row], length_of(row)); }
  std::span<double> values_of(Index row) { return std::span(values).subspan(starts[row], length_of(row)); }

  /// Adds an entry to the row being written, which `end_row` closes.
  void append(Vertex column, double value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { starts.push_back(std::ssize(columns)); }
};

/// One entry of a sparse row.
struct Entry {
  Vertex column;
  double value;
};

/// One entry of a sparse matrix.
struct Triplet {
  Vertex row;
  Vertex column;
  double value;
};

/// Builds a matrix in parallel. `fill(row, entries, worker)` appends one row's entries, which keep their order.
Sparse build_rows(Index rows, Index cols, const Job& job, FunctionRef<void(Index, std::vector<Entry>&, int)> fill);

/// Sums values by column, one row after another. Keep one for each worker, on a cache line of its own.
class alignas(64) RowSum {
 public:
  explicit RowSum(Index cols) : sums_(cols, 0), unused_(cols, 1), used_(cols + 1) {}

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

void sort_by_column(std::vector<Entry>& entries);

/// Entries at one place are summed. Explicit zeros stay.
Sparse from_triplets(Index rows, Index cols, std::span<const Triplet> triplets);

Sparse transposed(const Sparse& matrix);

/// The given rows, in the given order.
Sparse select_rows(const Sparse& matrix, std::span<const Vertex> rows, const Job& job);

std::vector<double> row_sums(const Sparse& matrix);
std::vector<double> column_sums(const Sparse& matrix);

/// Multiplies entry (i, j) by factors[i] * factors[j].
void scale_both_sides(Sparse& matrix, std::span<const double> factors, const Job& job);

/// out = matrix * dense. Both views need contiguous rows.
void multiply(const Sparse& matrix, ConstView dense, View<double> out, const Job& job);

Sparse product(const Sparse& left, const Sparse& right, const Job& job);

Array<double> to_dense(const Sparse& matrix);

}  // namespace eigenweave
