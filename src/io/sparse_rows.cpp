#include "io/sparse_rows.hpp"

#include <atomic>

#include "io/raw_array.hpp"

namespace eigenweave::io {
namespace {

Vertex position_below(Index bound, Vertex position) {
  if (position < 0 || position >= bound) {
    refuse("is damaged: its sparse matrix has the position ", position, " where the limit is ", bound - 1);
  }
  return position;
}

[[noreturn]] void refuse_short() { refuse("is damaged: its sparse matrix has fewer values than positions"); }

bool ascends(std::span<const Vertex> columns) {
  return std::ranges::adjacent_find(columns, std::greater_equal{}) == columns.end();
}

void sort_row(Sparse& matrix, Index row, std::vector<Entry>& entries) {
  entries.clear();
  for (Index at = matrix.starts[row]; at < matrix.starts[row + 1]; ++at) {
    entries.push_back({matrix.columns[at], matrix.values[at]});
  }
  sort_by_column(entries);
  for (Index at = matrix.starts[row]; const Entry& entry : entries) {
    matrix.columns[at] = entry.column;
    matrix.values[at++] = entry.value;
  }
}

}  // namespace

void require_sparse_memory(Index rows, Index cols, double entries, const Job& job) {
  check_size(static_cast<double>(rows), static_cast<double>(cols));
  job.require_memory(3 * (static_cast<double>(rows + cols) * sizeof(Index) + entries * sizeof(Triplet)),
                     "the sparse matrix", "use fewer rows, columns or entries");
}

Sparse checked_rows(Index rows, Sparse stored, const Job& job) {
  require_sparse_memory(rows, stored.cols, 0, job);
  if (stored.rows() != rows || stored.starts.front() != 0 || !std::ranges::is_sorted(stored.starts)) {
    refuse("is damaged: its sparse matrix's rows do not follow one another");
  }
  if (std::min(std::ssize(stored.columns), std::ssize(stored.values)) < stored.entries()) refuse_short();
  stored.columns.resize(stored.entries());
  stored.values.resize(stored.entries());
  std::atomic<bool> repeats = false;
  job.parallel_for(rows, grain_for(stored.entries() / rows), [&](Range range) {
    std::vector<Entry> entries;
    for (Index row = range.begin; row < range.end; ++row) {
      const std::span<const Vertex> columns = stored.columns_of(row);
      if (columns.empty()) continue;
      if (!ascends(columns)) {
        sort_row(stored, row, entries);
        if (!ascends(columns)) repeats = true;
      }
      position_below(stored.cols, columns.front());
      position_below(stored.cols, columns.back());
    }
  });
  if (!repeats) return stored;
  Buffer<Vertex> row_of;
  for (Vertex row = 0; row < rows; ++row) row_of.resize(stored.starts[row + 1], row);
  return from_coordinates(rows, stored.cols, row_of, stored.columns, stored.values, job);
}

Sparse from_coordinates(Index rows, Index cols, std::span<const Vertex> row_of, std::span<const Vertex> column_of,
                        std::span<const double> values, const Job& job) {
  if (column_of.size() < row_of.size() || values.size() < row_of.size()) refuse_short();
  require_sparse_memory(rows, cols, static_cast<double>(row_of.size()), job);
  Buffer<Triplet> triplets(row_of.size());
  for (std::size_t i = 0; i < triplets.size(); ++i) {
    triplets[i] = {position_below(rows, row_of[i]), position_below(cols, column_of[i]), values[i]};
  }
  return from_triplets(rows, cols, triplets);
}

}  // namespace eigenweave::io
