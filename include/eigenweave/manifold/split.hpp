#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/manifold/atlas.hpp>
#include <eigenweave/manifold/copies.hpp>
#include <eigenweave/manifold/folds.hpp>
#include <eigenweave/manifold/gaps.hpp>

// From samples and their neighbours to pieces of distinct rows, each embedded by the method.

namespace eigenweave {

/// What to do with a graph in several pieces. Those that are not joined are embedded one by one, since the axes would
/// otherwise only say which piece a row is in.
enum class Pieces {
  automatic,  ///< Isomap bridges all gaps, and the walks small ones. What is left is arranged by the true distances.
  bridge,     ///< Joins all pieces by the shortest edges between them.
  separate,   ///< Embeds every piece alone, and only packs them.
  error       ///< Throws InvalidInput.
};

/// What a graph method reads from the samples, which decides the input that it takes and the repairs that it needs.
enum class Geometry {
  path_lengths,  ///< Distances along edges. The axes keep the input's units.
  affinities,    ///< Weights along edges.
  patches,       ///< All distances within each neighbourhood.
};

namespace detail {

/// What a graph method asks of the stages here.
struct SplitPlan {
  Index dimensions;
  Geometry geometry;
  Pieces pieces;
  FunctionRef<PieceEmbedding(const Piece&)> embed;
  Axes axes;
  bool is_rough;
  bool chooses_edges;  ///< Whether the user left the graph to us.
  bool tests_folds;
  Search repair_search = Search::automatic;  ///< For the edges that repairs add.
};

struct EmbeddedGraph {
  Partition found = {};  ///< Before any repair.
  Index neighbors = 0;   ///< How many a row has, on average.
  Addresses addresses = {};
  std::vector<PieceEmbedding> pieces = {};  ///< Largest first.
  Bearings bearings = {};
  Index opened_groups = 0;
  Index crossing_edges = 0;  ///< That cut across folds.
  Index safe_neighbors = 0;  ///< So many of every row's nearest do not.

  bool is_underdetermined() const {
    return std::any_of(pieces.begin(), pieces.end(), [](const PieceEmbedding& piece) { return piece.underdetermined; });
  }
};

/// Adds the bridges that the plan calls for, and returns the pieces that are left.
inline Partition bridge(const SplitPlan& plan, const Samples& samples, const EmbeddedGraph& graph, Neighbors& neighbors,
                        Job& job) {
  if (graph.found.parts() == 1 || plan.pieces == Pieces::separate) return graph.found;
  if (plan.pieces == Pieces::error) {
    refuse(describe_pieces(graph.found), "; use more neighbors, or let pieces be bridge or separate");
  }
  // One edge is only a hinge between two pieces' patches.
  const bool would_hinge = plan.pieces == Pieces::automatic && plan.geometry == Geometry::patches;
  if (!samples.has_all_distances() || would_hinge) return graph.found;
  std::vector<Triplet> bridges = spanning_bridges(samples, neighbors, job, plan.repair_search);
  if (plan.pieces == Pieces::automatic && plan.geometry == Geometry::affinities) {
    bridges = small_gaps(samples, graph.found, std::move(bridges));
  }
  neighbors = with_bridges(neighbors, bridges, job);
  return connected_pieces(neighbors);
}

inline EmbeddedGraph embed_graph(const SplitPlan& plan, const DistinctRows& distinct, Neighbors neighbors,
                                 Partition found, Job& job) {
  const Samples& samples = distinct.samples;
  EmbeddedGraph graph{std::move(found), neighbors.entries() / neighbors.rows()};
  Partition parts = bridge(plan, samples, graph, neighbors, job);
  SplitGraph split = split_graph(neighbors, parts, job);
  neighbors = {};

  graph.pieces.resize(parts.parts());
  graph.safe_neighbors = graph.neighbors;
  std::mutex tally;
  const auto embed = [&](Index number, Job& own) {
    const std::vector<Vertex>& rows = split.rows_of_part[number];
    Neighbors edges = std::move(split.edges_of_part[number]);
    graph.pieces[number].vectors = Array<double>(1, 0);
    if (rows.size() == 1) return;
    const Piece piece{samples, rows,      edges,        std::min(plan.dimensions, std::ssize(rows) - 1),
                      own,     plan.axes, plan.is_rough};
    if (std::optional<Unfolded> cut = plan.tests_folds ? unfolded(piece) : std::nullopt) {
      const std::scoped_lock lock(tally);
      graph.crossing_edges += edges.entries() - cut->neighbors.entries();
      graph.safe_neighbors = std::min(graph.safe_neighbors, cut->safe_neighbors);
      if (plan.chooses_edges) edges = std::move(cut->neighbors);
    }
    if (const Index opened = plan.geometry == Geometry::patches
                                 ? open_closed_groups(samples, rows, edges, own, plan.repair_search)
                                 : 0) {
      const std::scoped_lock lock(tally);
      graph.opened_groups += opened;
    }
    graph.pieces[number] = plan.embed(piece);
  };
  const auto embed_aside = [&](Index number) {
    Job aside = job.aside();
    embed(number, aside);
  };
  // The largest piece speaks for the fit. Small ones are not worth several threads each, so they run side by side.
  embed(0, job);
  if (parts.parts() > 1) job.stage("other pieces");
  Index large = 1;
  while (large < parts.parts() && parts.sizes[large] > 2000) embed_aside(large++);
  job.tracked_for(parts.parts() - large, 1, [&](Range range) { embed_aside(large + range.begin); });

  graph.addresses = {distinct.of_row, std::move(parts.part_of_row), std::move(split.vertex_of_row)};
  if (plan.pieces == Pieces::automatic)
    graph.bearings = bearings_of(samples, split.rows_of_part, graph.pieces, plan.dimensions, job);
  return graph;
}

inline void report_graph(const EmbeddedGraph& graph, bool chose_edges, Job& job) {
  job.report().pieces = graph.found.parts();
  if (graph.found.parts() > 1) {
    for (const Vertex row : graph.addresses.distinct_of_row)
      job.report().piece_of_row.push_back(graph.found.part_of_row[row]);
    const Index bridges = graph.found.parts() - std::ssize(graph.pieces);
    const char* apart = graph.bearings.directions.rows() > 0
                            ? "and lies in its true direction, with the gaps not to scale"
                            : "and the distances between them mean nothing";
    job.note(
        text(describe_pieces(graph.found),
             bridges > 0 ? text("; the shortest edges across ", bridges, " gaps were added") : "",
             graph.pieces.size() > 1 ? text("; each of ", graph.pieces.size(), " is embedded alone, ", apart) : ""));
  }
  if (graph.crossing_edges > 0) {
    job.note(chose_edges ? text("some edges cut across folds, so ", graph.crossing_edges, " were left out")
                         : text("some edges cut across folds; use ", graph.safe_neighbors,
                                " neighbors, or leave the count out"));
  }
  if (graph.opened_groups > 0) {
    job.note(text(graph.opened_groups, " groups of rows had no neighbors outside themselves, and were given some"));
  }
  if (graph.is_underdetermined()) {
    job.note("the patches overlap too little to fix the embedding, so parts of it are arbitrary; use more neighbors");
  }
  const auto is_point = [](const PieceEmbedding& piece) { return !piece.scales.empty() && piece.scales.front() == 0; };
  if (const Index points = std::count_if(graph.pieces.begin() + 1, graph.pieces.end(), is_point); points > 0) {
    job.note(text(points, " small pieces have no positive eigenvalue, and are one point each"));
  }
  note_concentration(graph.pieces[0].vectors, "outliers, or need more neighbors", job);
}

}  // namespace detail

}  // namespace eigenweave
