#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/fair_sample.hpp>
#include <eigenweave/evaluate/residual_variance.hpp>
#include <eigenweave/graph/detours.hpp>
#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/neighbors/space.hpp>

// Edges that cut across the folds of a manifold. One of them is enough to spoil an unrolling.

namespace eigenweave::detail {

/// A larger piece samples its folds so densely that ten neighbours do not cross them, and is spared the test's cost.
constexpr Index most_rows_with_folds = 20'000;

/// Each row's nearest few are trusted to stay on its own fold.
constexpr Index trusted_neighbors = 4;

/// 1 - r^2 between the paths among some vertices and their classical scaling.
inline double unflatness(const Piece& piece, const Neighbors& edges, std::span<const Vertex> landmarks) {
  Array<double> among = select_rows(paths_from(edges, landmarks, piece.job).view(), landmarks);
  scale(among, 1 / unit_of(among));
  Array<double> products(among.rows(), among.cols());
  scale_squares(among, 1, -0.5, products);
  center_both_ways(products);
  Spectrum spectrum = reversed(decompose_symmetric(products));
  for (double& value : spectrum.values) value = std::sqrt(std::max(value, 0.0));
  scale_columns(spectrum.vectors, spectrum.values);
  ResidualVariance residual(spectrum.vectors.view().middle_cols(0, std::clamp<Index>(piece.dimensions, 2, 8)));
  for (Index i = 1; i < among.rows(); ++i) residual.add(i, among.row(i).first(i));
  return residual.by_dimension().back();
}

/// The share of the spread of a vertex's nearest neighbours that lies along its edge to `other`: about 1 on a curve,
/// 1/2 on a sheet, and 0 across a fold.
inline double alignment_of(const Piece& piece, Vertex vertex, Vertex other) {
  std::vector<Vertex> near;
  for (const Vertex neighbor : piece.neighbors.columns_of(vertex)) {
    if (neighbor != other && std::ssize(near) < trusted_neighbors) near.push_back(piece.rows[neighbor]);
  }
  const Index last = std::ssize(near);
  near.push_back(piece.rows[other]);
  Array<double> gram(last + 1, last + 1);
  piece.samples.space().offset_gram(piece.samples.space(), piece.rows[vertex], near, gram);
  double along = 0;
  double spread = 0;
  for (Index i = 0; i < last; ++i) {
    along += gram(i, last) / gram(last, last) * gram(i, last);
    spread += gram(i, i);
  }
  return spread > 0 ? along / spread : 0;
}

struct Unfolded {
  Neighbors neighbors;
  Index safe_neighbors;  ///< So many of every row's nearest cross no fold.
};

/// An edge is suspect if the trusted graph takes a long way round between its ends, and if it leaves the manifold
/// sideways; one that closes a loop runs along it. Suspects go only if the paths are then far flatter, so that a sound
/// graph stays as it is. The mildest cut that does nearly as well as the best is taken.
inline std::optional<Unfolded> unfolded(const Piece& piece) {
  const Neighbors& all = piece.neighbors;
  if (piece.size() < 100 || piece.size() > most_rows_with_folds || !piece.samples.has_all_distances()) return {};
  const std::vector<Vertex> landmarks = fair_sample(reaches_of(all), 32, Random(piece.job.seed()));
  const Array<double> trusted = paths_from(skeleton(all, trusted_neighbors, piece.job), landmarks, piece.job);
  const double diameter = largest_magnitude(trusted);
  std::vector<Detour> doubtful = long_detours(all, trusted, 0.1 * diameter, 3.5);
  std::erase_if(doubtful, [&](const Detour& edge) {
    const Vertex other = all.columns[edge.entry];
    return alignment_of(piece, edge.row, other) + alignment_of(piece, other, edge.row) > 1;
  });
  std::vector<Detour> suspect = doubtful;
  std::erase_if(
      suspect, [&](const Detour& edge) { return edge.length < std::max(0.15 * diameter, 5 * all.values[edge.entry]); });
  if (suspect.empty()) return {};
  constexpr double slack = 0.003;
  const double before = unflatness(piece, all, landmarks);
  if (before < 2 * slack) return {};

  const Index fewer = std::max(trusted_neighbors, all.entries() / all.rows() * 6 / 10);
  std::vector<Neighbors> cuts{without(all, suspect, piece.job), without(all, doubtful, piece.job)};
  cuts.push_back(skeleton(cuts.back(), fewer, piece.job));
  std::vector<double> after;
  for (const Neighbors& cut : cuts) after.push_back(unflatness(piece, cut, landmarks));
  const double best = least_of(after);
  if (before <= 2 * best + slack) return {};
  const Index taken =
      std::find_if(after.begin(), after.end(), [&](double x) { return x <= 1.5 * best + slack; }) - after.begin();
  Index safe = taken == 2 ? fewer : all.entries();
  for (const Detour& edge : suspect) safe = std::min(safe, edge.entry - all.starts[edge.row]);
  return Unfolded{std::move(cuts[taken]), std::max(safe, trusted_neighbors)};
}

}  // namespace eigenweave::detail
