#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <eigenweave/manifold/k_means.hpp>
#include <eigenweave/manifold/split.hpp>

// Spectral clustering (Ng, Jordan and Weiss, 2002) of a graph in any number of pieces.

namespace eigenweave::detail {

/// A piece far smaller than a fair share is a stray group. Where there are clusters enough for all, it may be a rare
/// class, the more so if there are just enough.
inline Index count_major_pieces(const EmbeddedGraph& walk, Index clusters) {
  const Index rows = std::ssize(walk.addresses.piece_of_distinct);
  const Index spare = clusters - std::ssize(walk.pieces);
  const Index small = rows / (20 * clusters);
  const Index least = spare < 0 ? small : std::clamp<Index>(small, 2, std::max<Index>(3, spare == 0 ? 0 : small / 5));

  return std::max<Index>(1, std::count_if(walk.pieces.begin(), walk.pieces.end(),
                                          [&](const PieceEmbedding& piece) { return piece.vectors.rows() >= least; }));
}

/// How many clusters each piece has: one, and another for each of its modes that is among the slowest of all.
inline std::vector<Index> clusters_of_pieces(const EmbeddedGraph& walk, Index major, Index clusters) {
  std::vector<double> rates;
  std::vector<Index> owners;
  for (Index piece = 0; piece < major; ++piece) {
    rates.insert(rates.end(), walk.pieces[piece].rates.begin(), walk.pieces[piece].rates.end());
    owners.resize(rates.size(), piece);
  }
  std::vector<Index> counts(walk.pieces.size(), 1);
  for (const Vertex mode : least_first(rates, std::clamp<Index>(clusters - major, 0, std::ssize(rates)))) {
    ++counts[owners[mode]];
  }
  return counts;
}

/// k-means of the directions of the rows of the slowest modes, the constant among them.
inline std::vector<Vertex> split_piece(const PieceEmbedding& piece, Index count, const Job& job) {
  if (count == 1) return std::vector<Vertex>(piece.vectors.rows(), 0);
  Array<double> directions(piece.vectors.rows(), count, 0);
  copy(piece.vectors.view().middle_cols(0, count - 1), directions.view().middle_cols(1, count - 1));
  normalize(directions.values());
  const double typical = 1 / std::sqrt(static_cast<double>(directions.rows() * (count - 1)));
  for (Index i = 0; i < directions.rows(); ++i) {
    directions(i, 0) = typical;
    normalize(directions.row(i));
  }
  return k_means(directions, count, job);
}

/// Joins the pieces' clusters across the shortest gaps: every stray group, and others while they are too many.
/// The first `major` clusters are not strays.
inline void join_across_gaps(std::vector<Vertex>& cluster_of, Index all, Index major, Index wanted,
                             std::vector<Triplet> bridges) {
  std::sort(bridges.begin(), bridges.end(), [](const Triplet& a, const Triplet& b) { return a.value < b.value; });
  DisjointSets joined(all);
  Index too_many = major - wanted;
  for (const Triplet& bridge : bridges) {
    const Vertex one = joined.first_of(cluster_of[bridge.row]);
    const Vertex other = joined.first_of(cluster_of[bridge.column]);
    if (std::max(one, other) >= major || too_many-- > 0) joined.join(one, other);
  }
  for (Vertex& cluster : cluster_of) cluster = joined.first_of(cluster);
}

/// The cluster of each distinct row, the largest first.
inline std::vector<Vertex> spectral_clusters(const EmbeddedGraph& walk, Index wanted, const Samples& samples,
                                             const Neighbors& neighbors, Job& job) {
  const Index major_pieces = count_major_pieces(walk, wanted);
  const std::vector<Index> counts = clusters_of_pieces(walk, major_pieces, wanted);
  std::vector<std::vector<Vertex>> within;
  std::vector<Vertex> firsts{0};
  for (std::size_t piece = 0; piece < counts.size(); ++piece) {
    within.push_back(split_piece(walk.pieces[piece], counts[piece], job));
    firsts.push_back(firsts.back() + static_cast<Vertex>(counts[piece]));
  }
  std::vector<Vertex> cluster_of(samples.rows());
  for (Index row = 0; row < samples.rows(); ++row) {
    const Vertex piece = walk.addresses.piece_of_distinct[row];
    cluster_of[row] = firsts[piece] + within[piece][walk.addresses.vertex_of_distinct[row]];
  }
  if (firsts.back() > wanted && samples.has_all_distances()) {
    const auto strays =
        std::ranges::count_if(cluster_of, [&](Vertex cluster) { return cluster >= firsts[major_pieces]; });
    if (strays > 0) job.note(text(strays, " rows in small, separate groups join the nearest clusters"));
    Job trial = job.aside();

    join_across_gaps(cluster_of, firsts.back(), firsts[major_pieces], wanted,
                     spanning_bridges(samples, neighbors, trial));
  }

  std::vector<double> less_sizes(firsts.back(), 0);
  for (const Vertex cluster : cluster_of)
    less_sizes[cluster] -= cluster < firsts[major_pieces] ? 1 : 1e-10;  // Strays last.
  const std::vector<Vertex> ranks = inverse_of(least_first(less_sizes, firsts.back()));
  for (Vertex& cluster : cluster_of) cluster = ranks[cluster] < wanted ? ranks[cluster] : -1;
  if (const auto left_out = std::count(cluster_of.begin(), cluster_of.end(), -1); left_out > 0) {
    job.note(text("no edge joins ", left_out, " rows to any of the ", wanted, " clusters, so they are in none"));
  }
  return cluster_of;
}

}  // namespace eigenweave::detail
