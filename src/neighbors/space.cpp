#include "neighbors/space.hpp"

#include <array>
#include <bit>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>

namespace eigenweave::detail {
namespace {

template <class T>
std::uint64_t hash_values(std::span<const T> values) {
  std::array<std::uint64_t, 4> states{};  // Independent chains, which the processor overlaps.
  const auto absorb = [](std::uint64_t& state, T value) {
    // Adding zero turns -0 into +0.
    state = (std::rotl(state, 29) ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9e3779b97f4a7c15U;
  };
  std::size_t i = 0;
  while (i + states.size() <= values.size()) {
    for (std::uint64_t& state : states) absorb(state, values[i++]);
  }
  for (; i < values.size(); ++i) absorb(states[0], values[i]);
  std::uint64_t hash = 0;
  for (const std::uint64_t state : states) hash = scramble(hash + state);
  return hash;
}

}  // namespace

void Space::measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                          const Job& job) const {
  for (Index i = 0; i < out.rows; ++i) {
    job.poll();
    for (Index j = 0; j < out.cols; ++j) out(i, j) = distance(queries, first_query + i, first_row + j);
  }
}

Neighbors Space::search(const Space& queries, const Request& request, Job& job) const {
  job.chose("search", "exhaustive");
  Shortlists lists(queries.rows(), rows(), request, job);
  constexpr Index tile_rows = 32;
  constexpr Index tile_cols = 128;
  job.tracked_for(queries.rows(), tile_rows, [&](Range range) {
    for (Index first = 0; first < rows(); first += tile_cols) {
      const Index last = std::min(first + tile_cols, rows());
      for (Index query = range.begin; query < range.end; ++query) {
        if (query % 4 == 0) job.poll();
        for (Index row = first; row < last; ++row) {
          if (request.within_one_set && row == query) continue;
          lists.offer(query, static_cast<Vertex>(row), distance(queries, query, row));
        }
      }
    }
  });
  return lists.finish();
}

// The law of cosines.
void Space::offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const {
  std::vector<double> radii(near.size());
  std::ranges::transform(near, radii.begin(), [&](Vertex row) { return distance(queries, query, row); });
  const double unit = std::max(std::ranges::max(radii), std::numeric_limits<double>::min());
  const auto square = [&](double length) { return (length / unit) * (length / unit); };
  for (Index i = 0; i < out.rows; ++i) {
    out(i, i) = square(radii[i]);
    for (Index j = 0; j < i; ++j) {
      out(i, j) = out(j, i) = (square(radii[i]) + square(radii[j]) - square(distance(*this, near[i], near[j]))) / 2;
    }
  }
}

void check_new_features(const Input& queries, Index width, const Job& job) {
  if (queries.data.cols() != width) {
    refuse("the new samples have ", queries.data.cols(), " columns; the model was fitted on ", width);
  }
  check_finite(queries, job);
}

void check_columns(const Input& matrix, Index rows) {
  if (matrix.data.cols() == rows) return;
  refuse("the matrix of ", name_of(matrix.kind), " is ", matrix.rows(), " x ", matrix.data.cols(), "; it needs ", rows,
         " columns, one for each training row (so it is square for a fit)");
}

void check_measure(const Input& matrix, Index row, Index column, double value) {
  if (value >= 0 && std::isfinite(value)) return;
  refuse("row ", row + 1, ", ", matrix.describe_column(column), " (counting from 1) is ", value, "; ",
         name_of(matrix.kind), " must be finite and not negative");
}

std::uint64_t hash_of(std::span<const float> values) { return hash_values(values); }
std::uint64_t hash_of(std::span<const double> values) { return hash_values(values); }

std::vector<Vertex> first_alike(Index rows, FunctionRef<std::uint64_t(Index)> hash,
                                FunctionRef<bool(Index, Index)> same, const Job& job) {
  Buffer<std::uint64_t> hashes(rows);
  job.parallel_for(rows, 256, [&](Range range) {
    for (Index row = range.begin; row < range.end; ++row) hashes[row] = hash(row);
  });
  constexpr Vertex empty = -1;
  Buffer<Vertex> table(std::bit_ceil(2 * hashes.size()), empty);
  std::vector<Vertex> first(rows);
  for (Vertex row = 0; row < rows; ++row) {
    if (row % 256 == 0) job.poll();
    std::size_t slot = hashes[row] & (table.size() - 1);
    while (table[slot] != empty && !(hashes[table[slot]] == hashes[row] && same(table[slot], row))) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == empty) table[slot] = row;
    first[row] = table[slot];
  }
  return first;
}

}  // namespace eigenweave::detail
