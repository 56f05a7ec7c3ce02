#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <eigenweave/core/disjoint_sets.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {

/// About each piece's diameter, by two sweeps to the farthest row.
inline std::vector<double> diameters_of(const Samples& samples, const Partition& pieces) {
  const Space& space = samples.space();
  std::vector<Entry> farthest(pieces.parts());
  for (auto row = static_cast<Vertex>(samples.rows() - 1); row >= 0; --row)
    farthest[pieces.part_of_row[row]] = {row, 0};
  for (int sweep = 0; sweep < 2; ++sweep) {
    const std::vector<Entry> starts = farthest;
    for (Vertex row = 0; row < std::ssize(pieces.part_of_row); ++row) {
      const Vertex piece = pieces.part_of_row[row];
      const double distance = space.distance(space, starts[piece].column, row);
      if (distance > farthest[piece].value) farthest[piece] = {row, distance};
    }
  }
  std::vector<double> diameters;
  for (const Entry& end : farthest) diameters.push_back(end.value);
  return diameters;
}

/// The bridges over gaps that are small beside the pieces on both sides, as between batches of one trajectory. A small
/// piece that would hang by one bridge is left out, since it would take an axis for itself.
inline std::vector<Triplet> small_gaps(const Samples& samples, const Partition& pieces, std::vector<Triplet> bridges) {
  std::sort(bridges.begin(), bridges.end(), [](const Triplet& a, const Triplet& b) { return a.value < b.value; });
  std::vector<double> diameters = diameters_of(samples, pieces);
  DisjointSets joined(pieces.parts());
  std::vector<Index> ends(pieces.parts(), 0);
  std::vector<Triplet> kept;
  for (const Triplet& bridge : bridges) {
    const std::array<Vertex, 2> sides{pieces.part_of_row[bridge.row], pieces.part_of_row[bridge.column]};
    const double one = diameters[joined.first_of(sides[0])];
    const double other = diameters[joined.first_of(sides[1])];
    if (bridge.value > std::min(one, other)) continue;
    joined.join(sides[0], sides[1]);
    diameters[joined.first_of(sides[0])] = std::max(one, other);
    for (const Vertex side : sides) ++ends[side];
    kept.push_back(bridge);
  }
  const auto dangles = [&](Vertex row) {
    const Vertex piece = pieces.part_of_row[row];
    return ends[piece] == 1 && 50 * pieces.sizes[piece] < pieces.sizes.front();
  };
  std::erase_if(kept, [&](const Triplet& bridge) { return dangles(bridge.row) || dangles(bridge.column); });
  return kept;
}

}  // namespace eigenweave::detail
