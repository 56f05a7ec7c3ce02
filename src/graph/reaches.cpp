#include "graph/reaches.hpp"

#include <array>
#include <cmath>
#include <limits>

#include <eigenweave/algebra/elementwise.hpp>

#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

using Key = std::pair<double, Vertex>;

// The key of that rank, from 0. Counting into buckets first leaves few keys to compare, which is several times faster
// than selecting among all of them.
Key key_of_rank(std::span<const double> distances, Index rank, std::vector<Key>& close) {
  constexpr int buckets = 256;
  double span = std::numeric_limits<float>::min();
  for (std::size_t j = 0; j < distances.size(); j += 1 + distances.size() / 32) {
    if (distances[j] < infinity) span = std::max(span, distances[j]);
  }
  const double scale = (buckets - 1) / span;
  const auto bucket_of = [scale](double distance) {
    return static_cast<int>(std::clamp(distance * scale, 0.0, buckets - 1.0));
  };
  std::array<Vertex, buckets> counts{};
  for (const double distance : distances) ++counts[bucket_of(distance)];
  int bucket = 0;
  for (; rank >= counts[bucket]; ++bucket) rank -= counts[bucket];
  close.clear();
  for (Vertex j = 0; j < std::ssize(distances); ++j) {
    if (bucket_of(distances[j]) == bucket) close.emplace_back(distances[j], j);
  }
  std::nth_element(close.begin(), close.begin() + rank, close.end());
  return close[rank];
}

}  // namespace

Points::Points(ConstView points) : rows(points), squared_norms(points.rows) {
  for (Index i = 0; i < rows.rows; ++i) squared_norms[i] = kernels::dot(&rows(i, 0), &rows(i, 0), rows.cols);
}

ConstView gather(ConstView from, std::span<const Vertex> rows, Buffer<double>& space) {
  space.resize(rows.size() * from.cols);
  const View<double> to{space.data(), std::ssize(rows), from.cols};
  gather_rows(from, rows, to);
  return to;
}

BlockDistances::BlockDistances(const Points& own, std::span<const Vertex> block, const Points& others)
    : block_(block), others_(&others), within_(&own == &others), tile_(tile_partners, std::ssize(block)) {
  columns_ = Array<double>(gather(own.rows, block, gathered_).transposed());
  for (const Vertex row : block) squared_norms_.push_back(own.squared_norms[row]);
}

View<double> BlockDistances::to(std::span<const Vertex> partners) {
  const View<double> tile = tile_.view().middle_rows(0, std::ssize(partners));
  std::ranges::fill(tile_.values(), 0);
  kernels::multiply_add(1.0, gather(others_->rows, partners, gathered_), columns_, tile);
  for (Index j = 0; j < tile.rows; ++j) {
    to_squared_distances(tile.row(j), others_->squared_norms[partners[j]], squared_norms_);
    if (!within_) continue;
    double* squares = &tile(j, 0);
    for (Index i = 0; i < tile.cols; ++i) squares[i] = block_[i] == partners[j] ? infinity : squares[i];
  }
  return tile;
}

std::vector<Vertex> spread_sample(Index size, Index count, Random& random) {
  if (size <= count) return all_rows(size);
  std::vector<Vertex> positions(count);
  for (Index k = 0; k < count; ++k) positions[k] = static_cast<Vertex>((k * size + random.below(size)) / count);
  return positions;
}

Reaches find_reaches(const Points& own, const Points& others, Index neighbors, Index partners, const Job& job) {
  const Index rows = own.rows.rows;
  const Index candidates = others.rows.rows;
  // The largest finite number, so that a row stays out of its own reach.
  Reaches reaches{std::vector<double>(rows, std::numeric_limits<double>::max()), std::vector<Vertex>(rows, 0)};
  const Index available = candidates - (&own == &others ? 1 : 0);
  if (available < 1 || (neighbors >= available && partners < candidates)) return reaches;
  const Index sampled = std::min(partners, candidates);
  const Index rank = std::max<Index>(1, (std::min(neighbors, available) * sampled + candidates / 2) / candidates) - 1;
  job.require_memory(8.0 * static_cast<double>(job.threads() * block_rows * sampled), "finding the neighbours' reach",
                     "give fewer partners");
  std::vector<Array<double>> spaces(job.threads());
  const std::vector<Vertex> order = all_rows(rows);
  job.tracked_for(rows, block_rows, [&](Range range) {
    Random random(job.seed(), range.begin);
    const std::vector<Vertex> chosen = spread_sample(candidates, sampled, random);
    Array<double>& distances = spaces[range.worker];
    if (distances.rows() == 0) distances = Array<double>(block_rows, sampled);
    BlockDistances block(own, std::span(order).subspan(range.begin, range.size()), others);
    for (Index first = 0; first < sampled; first += tile_partners) {
      const Index count = std::min(tile_partners, sampled - first);
      copy(block.to(std::span(chosen).subspan(first, count)),
           distances.view().block(0, first, range.size(), count).transposed());
    }
    std::vector<Key> close;
    for (Index i = range.begin; i < range.end; ++i) {
      const auto [distance, position] = key_of_rank(distances.row(i - range.begin), rank, close);
      reaches.squared_distances[i] = std::min(distance, reaches.squared_distances[i]);
      reaches.rows[i] = chosen[position];
    }
  });
  return reaches;
}

}  // namespace eigenweave::detail
