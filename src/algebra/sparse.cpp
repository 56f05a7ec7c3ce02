#include <eigenweave/algebra/sparse.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "kernels/sparse_products.hpp"

namespace eigenweave {
namespace {

Index row_grain(SparseView matrix) { return grain_for(1 + matrix.entries() / (matrix.rows() + 1)); }

template <Order Kept>
void allocate_entries(CompressedRows<Kept>& matrix) {
  matrix.columns.resize(matrix.entries());
  matrix.values.resize(matrix.entries());
}

// Makes room for the entries of the first `share` of the rows. Room for the rest costs nothing until it is touched.
void grow_entries(Lists& matrix, Index entries, double share, const Job& job) {
  const double expected = static_cast<double>(entries) * (share < 1 ? 1.3 / share : 1);
  if (entries > static_cast<Index>(matrix.values.capacity()) && job.fits_in_memory(24 * expected)) {
    matrix.columns.reserve(static_cast<std::size_t>(expected));
    matrix.values.reserve(static_cast<std::size_t>(expected));
  }
  matrix.columns.resize(entries);
  matrix.values.resize(entries);
}

// Groups entries by row and keeps their order. `for_each(part, put)` calls put(row, column, value) for each entry of a
// part, and runs twice.
template <class ForEach>
Sparse bucketed(Index rows, Index cols, Index parts, const Job& job, const ForEach& for_each) {
  Array<Index> next(parts, rows, 0);
  job.parallel_for(parts, 1, [&](Range part) {
    Index* counts = next.row(part.begin).data();
    for_each(part.begin, [=](Index row, Index /*column*/, double /*value*/) { ++counts[row]; });
  });
  Sparse matrix{.cols = cols, .starts = Buffer<Index>(rows + 1, 0)};
  for (Index row = 0, place = 0; row < rows; ++row) {
    for (Index part = 0; part < parts; ++part) place += std::exchange(next(part, row), place);
    matrix.starts[row + 1] = place;
  }
  allocate_entries(matrix);
  job.parallel_for(parts, 1, [&](Range part) {
    Index* places = next.row(part.begin).data();
    for_each(part.begin, [&](Index row, Index column, double value) {
      matrix.columns[places[row]] = static_cast<Vertex>(column);
      matrix.values[places[row]++] = value;
    });
  });
  return matrix;
}

bool has_ascending_columns(const Sparse& matrix) {
  for (Index row = 0; row < matrix.rows(); ++row) {
    const std::span<const Vertex> columns = matrix.columns_of(row);
    if (std::ranges::adjacent_find(columns, std::greater_equal{}) != columns.end()) return false;
  }
  return true;
}

}  // namespace

// Rows are made a wave at a time and then moved into place, so that only one wave's entries are ever held twice.
Lists detail::build_lists(Index rows, Index cols, const Job& job, RowFiller fill) {
  const Index grain = std::clamp<Index>(rows / 256, 16, 2048);
  std::vector<Buffer<Entry>> stores(std::max(32, 8 * job.threads()));
  Lists matrix{.cols = cols, .starts = Buffer<Index>(rows + 1, 0)};
  for (Index top = 0; top < rows; top += grain * std::ssize(stores)) {
    const Index height = std::min(grain * std::ssize(stores), rows - top);
    Index* starts = matrix.starts.data() + top;
    job.parallel_for(height, grain, [&](Range range) {
      Buffer<Entry> store = std::move(stores[range.begin / grain]);  // Local, so that no cache line is shared.
      store.clear();
      std::vector<Entry> entries;
      for (Index i = range.begin; i < range.end; ++i) {
        entries.clear();
        fill(top + i, entries, range.worker);
        starts[i + 1] = std::ssize(entries);
        store.insert(store.end(), entries.begin(), entries.end());
      }
      stores[range.begin / grain] = std::move(store);
    });
    std::partial_sum(starts, starts + height + 1, starts);
    grow_entries(matrix, starts[height], static_cast<double>(top + height) / static_cast<double>(rows), job);
    job.parallel_for(height, grain, [&](Range range) {
      const Entry* entry = stores[range.begin / grain].data();
      for (Index at = starts[range.begin]; at < starts[range.end]; ++at, ++entry) {
        matrix.columns[at] = entry->column;
        matrix.values[at] = entry->value;
      }
    });
  }
  return matrix;
}

void RowSum::finish(std::vector<Entry>& entries) {
  const std::span<Vertex> used = std::span(used_).first(std::exchange(count_, 0));
  std::sort(used.begin(), used.end());
  for (const Vertex column : used) {
    entries.push_back({column, std::exchange(sums_[column], 0)});
    unused_[column] = 1;
  }
}

void sort_by_column(std::vector<Entry>& entries) {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.column < b.column; });
}

// Each part counts every column, so there are only as many as the entries outweigh.
Sparse transposed(SparseView matrix, const Job& job) {
  const Index parts = std::clamp<Index>(matrix.entries() / (4 * matrix.cols + 65'536), 1, job.threads());
  return bucketed(matrix.cols, matrix.rows(), parts, job, [&](Index part, const auto& put) {
    for (Index i = part * matrix.rows() / parts; i < (part + 1) * matrix.rows() / parts; ++i) {
      for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) put(matrix.columns[at], i, matrix.values[at]);
    }
  });
}

Sparse from_triplets(Index rows, Index cols, std::span<const Triplet> triplets) {
  const Job alone({.threads = 1});
  Sparse unsorted = bucketed(rows, cols, 1, alone, [&](Index /*part*/, const auto& put) {
    for (const Triplet& triplet : triplets) put(triplet.row, triplet.column, triplet.value);
  });
  if (has_ascending_columns(unsorted)) return unsorted;
  return build_rows(rows, cols, alone, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Index at = unsorted.starts[row]; at < unsorted.starts[row + 1]; ++at) {
      entries.push_back({unsorted.columns[at], unsorted.values[at]});
    }
    sort_by_column(entries);
    std::size_t kept = 0;
    for (const Entry entry : entries) {
      if (kept > 0 && entries[kept - 1].column == entry.column) {
        entries[kept - 1].value += entry.value;
      } else {
        entries[kept++] = entry;
      }
    }
    entries.resize(kept);
  });
}

Lists detail::select_lists(SparseView matrix, std::span<const Vertex> rows, const Job& job) {
  Lists selected{.cols = matrix.cols};
  for (const Vertex row : rows) selected.starts.push_back(selected.starts.back() + matrix.length_of(row));
  allocate_entries(selected);
  job.parallel_for(selected.rows(), row_grain(selected), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      std::ranges::copy(matrix.columns_of(rows[i]), selected.columns.begin() + selected.starts[i]);
      std::ranges::copy(matrix.values_of(rows[i]), selected.values.begin() + selected.starts[i]);
    }
  });
  return selected;
}

std::vector<double> row_sums(SparseView matrix) {
  std::vector<double> sums(matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    sums[i] = std::accumulate(matrix.values_of(i).begin(), matrix.values_of(i).end(), 0.0);
  }
  return sums;
}

std::vector<double> column_sums(SparseView matrix) {
  std::vector<double> sums(matrix.cols);
  for (Index at = 0; at < matrix.entries(); ++at) sums[matrix.columns[at]] += matrix.values[at];
  return sums;
}

std::vector<double> diagonal_of(SparseView matrix, const Job& job) {
  std::vector<double> diagonal(matrix.rows(), 0);
  job.parallel_for(matrix.rows(), row_grain(matrix), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
        if (matrix.columns[at] == i) diagonal[i] += matrix.values[at];
      }
    }
  });
  return diagonal;
}

bool has_positive_off_diagonal(SparseView matrix, const Job& job) {
  std::atomic<bool> found = false;
  job.parallel_for(matrix.rows(), row_grain(matrix), [&](Range range) {
    bool positive = false;
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
        positive |= (matrix.columns[at] != i ? matrix.values[at] : 0) > 0;
      }
    }
    if (positive) found = true;
  });
  return found;
}

std::vector<Index> level_sizes(SparseView matrix) {
  std::vector<char> seen(matrix.rows(), 0);
  std::vector<Vertex> level{0};
  std::vector<Vertex> next;
  std::vector<Index> sizes;
  for (seen[0] = 1; !level.empty(); std::swap(level, next)) {
    sizes.push_back(std::ssize(level));
    next.clear();
    for (const Vertex row : level) {
      for (const Vertex column : matrix.columns_of(row)) {
        if (std::exchange(seen[column], 1) == 0) next.push_back(column);
      }
    }
  }
  return sizes;
}

void scale_both_sides(Sparse& matrix, std::span<const double> factors, const Job& job) {
  job.parallel_for(matrix.rows(), row_grain(matrix), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) {
        matrix.values[at] *= factors[i] * factors[matrix.columns[at]];
      }
    }
  });
}

void multiply(SparseView matrix, ConstView dense, View<double> out, const Job& job) {
  // The work is shared out by entries as well as rows, since a few rows may hold most of them.
  const auto row_at = [&](Index work) {
    const auto comes_before = [&](const Index& start) { return start + (&start - matrix.starts.data()) < work; };
    return std::ranges::partition_point(matrix.starts, comes_before) - matrix.starts.begin();
  };
  job.parallel_for(matrix.entries() + matrix.rows(), grain_for(2 * groups_of(4, dense.cols)), [&](Range range) {
    const Index first = row_at(range.begin);
    kernels::multiply_sparse_rows(matrix, first, dense, out.middle_rows(first, row_at(range.end) - first));
  });
}

Sparse copy_of(SparseView rows) {
  return {rows.cols,
          {rows.starts.begin(), rows.starts.end()},
          {rows.columns.begin(), rows.columns.end()},
          {rows.values.begin(), rows.values.end()}};
}

Sparse product(SparseView left, SparseView right, const Job& job) {
  std::vector<RowSum> sums(job.threads(), RowSum(right.cols));
  return build_rows(left.rows(), right.cols, job, [&](Index row, std::vector<Entry>& entries, int worker) {
    for (Index outer = left.starts[row]; outer < left.starts[row + 1]; ++outer) {
      const Vertex middle = left.columns[outer];
      for (Index inner = right.starts[middle]; inner < right.starts[middle + 1]; ++inner) {
        sums[worker].add(right.columns[inner], left.values[outer] * right.values[inner]);
      }
    }
    sums[worker].finish(entries);
  });
}

Array<double> to_dense(SparseView matrix) {
  Array<double> dense(matrix.rows(), matrix.cols, 0);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) dense(i, matrix.columns[at]) = matrix.values[at];
  }
  return dense;
}

}  // namespace eigenweave
