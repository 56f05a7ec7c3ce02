#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/job.hpp>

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

/// Sums values by column into one row's entries. Keep one for each worker: it needs no clearing between rows.
class RowSum {
 public:
  void add(std::vector<Entry>& entries, Vertex column, double value) {
    if (column >= std::ssize(place_of_)) place_of_.resize(2 * Index{column} + 1);
    Vertex& place = place_of_[column];
    if (place >= std::ssize(entries) || entries[place].column != column) {
      place = static_cast<Vertex>(entries.size());
      entries.push_back({column, 0});
    }
    entries[place].value += value;
  }

 private:
  std::vector<Vertex> place_of_;  // A stale place is recognised by the column that it holds.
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
