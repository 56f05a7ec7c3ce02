#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/job.hpp>
#include <eigenweave/core/random.hpp>

// How far each row's k-th neighbour is, for a k too large to list the neighbours.

namespace eigenweave::detail {

constexpr Index block_rows = 96;
constexpr Index tile_partners = 128;

/// Contiguous rows with their squared norms.
struct Points {
  ConstView rows;
  std::vector<double> squared_norms;

  explicit Points(ConstView points);
};

/// Copies the given rows into `space`.
ConstView gather(ConstView from, std::span<const Vertex> rows, Buffer<double>& space);

/// Squared distances from a block of rows to their partners, a tile at a time. A pair gets the same bits whichever of
/// its ends is in the block, and whatever else is, so they can be compared with a reach. Within one set of points a row
/// is infinitely far from itself.
class BlockDistances {
 public:
  BlockDistances(const Points& own, std::span<const Vertex> block, const Points& others);

  /// One row for each of at most `tile_partners` partners, and one column for each row of the block.
  View<double> to(std::span<const Vertex> partners);

 private:
  std::span<const Vertex> block_;
  const Points* others_;
  bool within_;
  Array<double> columns_;
  std::vector<double> squared_norms_;
  Buffer<double> gathered_;
  Array<double> tile_;
};

/// One position from each of `count` equal stretches below `size`, or all positions if there are no more.
std::vector<Vertex> spread_sample(Index size, Index count, Random& random);

/// Each row's farthest neighbour. Pairs are ordered by squared distance and then by row.
struct Reaches {
  std::vector<double> squared_distances;
  std::vector<Vertex> rows;
};

/// Exact if `partners` covers the other rows, and otherwise the same quantile of a sample of them.
Reaches find_reaches(const Points& own, const Points& others, Index neighbors, Index partners, const Job& job);

}  // namespace eigenweave::detail
