#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <eigenweave/manifold/split.hpp>

namespace eigenweave::detail {

/// A mode counts by the inverse of its rate, so later ones add little but noise.
constexpr Index pseudotime_modes = 15;

/// Diffusion pseudotime (Haghverdi and others, 2016) of each distinct row: its diffusion distance from the root, with
/// each mode's eigenvalue lambda summed over all times to lambda / (1 - lambda). The farthest row is at 1.
inline std::vector<double> pseudotime_from(Vertex root, const EmbeddedGraph& walk, Job& job) {
  const Addresses& addresses = walk.addresses;
  const Vertex own = addresses.piece_of_distinct[root];
  const PieceEmbedding& piece = walk.pieces[own];

  Array<double> offsets = piece.vectors;
  add_scaled(-1, repeated(piece.vectors.row(addresses.vertex_of_distinct[root]), offsets.rows()), offsets);
  std::vector<double> weights;
  for (const double rate : piece.rates) weights.push_back(std::max(1 - rate, 1e-3) / std::max(rate, 1e-16));
  scale_columns(offsets, weights);
  scale(offsets, 1 / unit_of(offsets));
  std::vector<double> lengths(offsets.rows());
  for (Index i = 0; i < offsets.rows(); ++i) lengths[i] = std::sqrt(dot(offsets.row(i), offsets.row(i)));
  const double longest = largest_magnitude(as_column(lengths));

  std::vector<double> times(addresses.piece_of_distinct.size(), HUGE_VAL);
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (addresses.piece_of_distinct[row] != own) continue;
    times[row] = longest > 0 ? lengths[addresses.vertex_of_distinct[row]] / longest : 0;
  }
  if (const Index cut_off = std::ssize(times) - offsets.rows(); cut_off > 0) {
    job.note(text("no path joins the root to ", cut_off, " distinct rows, so they have no pseudotime"));
  }
  return times;
}

}  // namespace eigenweave::detail
