#include <eigenweave/neighbors/space.hpp>

#include <array>
#include <bit>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/shortlists.hpp>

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

void Space::measure_all(const Space& queries, View<double> out, const Job& job) const {
  if (!out.has_contiguous_rows()) {
    Array<double> by_row(out.rows, out.cols);
    measure_all(queries, by_row, job);
    copy(by_row.view(), out);
    return;
  }
  constexpr Index tile_rows = 512;
  constexpr Index tile_cols = 128;
  const Index across = groups_of(tile_cols, out.cols);
  job.parallel_for(groups_of(tile_rows, out.rows) * across, 1, [&](Range range) {
    const Index top = range.begin / across * tile_rows;
    const Index left = range.begin % across * tile_cols;
    const View<double> tile =
        out.block(top, left, std::min(tile_rows, out.rows - top), std::min(tile_cols, out.cols - left));
    measure_block(queries, top, left, tile, job);
  });
}

// Tiles of distances rule out most pairs, and `distance` decides among the rest. Within one set, a tile serves both
// sides.
Neighbors Space::search(const Space& queries, const Request& request, Job& job) const {
  job.chose("search", "exhaustive");
  constexpr Index side = 128;
  Shortlists lists(queries.rows(), rows(), request, job);
  const auto offer = [&](ConstView tile, Index top, Index left) {
    for (Index query = top; query < top + tile.rows; ++query) {
      double limit = lists.limit(query) * tie_margin;
      for (Index row = left; row < left + tile.cols; ++row) {
        if (tile(query - top, row - left) > limit || (request.within_one_set && row == query)) continue;
        lists.offer(query, static_cast<Vertex>(row), distance(queries, query, row));
        limit = lists.limit(query) * tie_margin;
      }
    }
  };
  job.tracked_for(queries.rows(), side, [&](Range range) {
    Array<double> buffer(range.size(), side + 8);  // Padded, because its columns are read too.
    for (Index left = 0; left < (request.within_one_set ? range.end : rows()); left += side) {
      job.poll();
      const View<double> tile = buffer.view().middle_cols(0, std::min(side, rows() - left));
      measure_block(queries, range.begin, left, tile, job);
      offer(tile, range.begin, left);
      if (request.within_one_set && left != range.begin) offer(tile.transposed(), left, range.begin);
    }
  });
  return lists.finish();
}

// The law of cosines. A correlation distance is half a squared chord.
void Space::offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const {
  const auto straight = [&](double length) { return metric() == Metric::correlation ? std::sqrt(length) : length; };
  std::vector<double> radii(near.size());
  std::ranges::transform(near, radii.begin(), [&](Vertex row) { return straight(distance(queries, query, row)); });
  const double unit = std::max(std::ranges::max(radii), std::numeric_limits<double>::min());
  const auto square = [&](double length) { return (length / unit) * (length / unit); };
  for (Index i = 0; i < out.rows; ++i) {
    out(i, i) = square(radii[i]);
    for (Index j = 0; j < i; ++j) {
      out(i, j) = out(j, i) =
          (square(radii[i]) + square(radii[j]) - square(straight(distance(*this, near[i], near[j])))) / 2;
    }
  }
}

void check_new_features(const Input& queries, Index width, const Job& job) {
  check_width(queries, width);
  check_finite(queries, job);
}

void check_columns(const Input& matrix, Index rows) {
  if (matrix.data.cols() == rows) return;
  refuse("the matrix of ", name_of(matrix.kind), " is ", matrix.rows(), " x ", matrix.data.cols(), "; it needs ", rows,
         " columns, one for each training row (so it is square for a fit)");
}

void check_measure(const Input& matrix, Index row, Index column, double value) {
  if (value >= 0 && std::isfinite(value)) return;
  const bool is_signed_affinity = matrix.kind == InputKind::affinities && std::isfinite(value);
  const char* remedy =
      ". For correlations use mds or kernel-pca, which take a full matrix as a kernel, or set the "
      "negative ones to zero";
  refuse("row ", row + 1, ", ", matrix.describe_column(column), " (counting from 1) is ", value, "; ",
         name_of(matrix.kind), " must be finite and not negative", is_signed_affinity ? remedy : "");
}

void refuse_asymmetry(InputKind kind, Index row, Index column, double value, double opposite) {
  refuse("the ", name_of(kind), " are not symmetric: row ", row + 1, ", column ", column + 1, " (counting from 1) is ",
         value, " and its opposite is ", opposite,
         value == 0 || opposite == 0 ? "; where only one of two is filled in, copy it to the other"
                                     : "; average the matrix with its transpose");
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
