#pragma once

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>
#include <vector>

#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/manifold/atlas.hpp>
#include <eigenweave/stages/checks.hpp>

// From samples and their neighbours to pieces of distinct rows, each embedded by the method.

namespace eigenweave {

/// What to do with a graph in several pieces. By default Isomap bridges them, where it has the distances to do so, and
/// the other methods embed each alone, since their axes would otherwise only say which piece a row is in.
enum class Pieces { automatic, bridge, separate, error };

/// What a graph method reads from the samples, which decides the input that it takes and the repairs that it needs.
enum class Geometry {
  path_lengths,  ///< Distances along edges. The axes keep the input's units.
  affinities,    ///< Weights along edges.
  patches,       ///< All distances within each neighbourhood.
};

namespace detail {

struct DistinctRows {
  Samples samples;
  std::vector<Vertex> of_row;
  bool are_floats;
};

/// Copies would fill each other's neighbourhoods.
inline DistinctRows distinct_rows(const Samples& all, const Input& input, Job& job) {
  std::vector<Vertex> of_row = all.first_copies(job);
  std::vector<Vertex> firsts;
  for (Vertex row = 0; row < std::ssize(of_row); ++row) {
    const Vertex first = of_row[row];
    of_row[row] = first == row ? static_cast<Vertex>(firsts.size()) : of_row[first];
    if (first == row) firsts.push_back(row);
  }
  if (firsts.size() == 1) refuse_equal_rows(all.rows());
  const std::size_t copies = of_row.size() - firsts.size();
  if (copies > 0) job.note(text(copies, " of the rows repeat earlier ones, and get their coordinates"));
  return {copies > 0 ? all.select(firsts, job) : all, std::move(of_row), input.data.came_as_floats()};
}

/// What a graph method asks of the stages here.
struct SplitPlan {
  Index dimensions;
  Geometry geometry;
  Pieces pieces;
  FunctionRef<PieceEmbedding(const Piece&)> embed;
};

struct EmbeddedGraph {
  Partition found;  ///< Before any repair.
  Index neighbors;  ///< Of a row, on average.
  Addresses addresses = {};
  std::vector<PieceEmbedding> pieces = {};  ///< Largest first.
  Index opened_groups = 0;

  bool is_underdetermined() const {
    return std::any_of(pieces.begin(), pieces.end(), [](const PieceEmbedding& piece) { return piece.underdetermined; });
  }

  std::string describe_pieces() const {
    return text("the graph has ", found.parts(), " pieces, the largest with ", found.sizes[0], " of ",
                found.part_of_row.size(), " distinct rows");
  }
};

inline EmbeddedGraph embed_graph(const SplitPlan& plan, const DistinctRows& distinct, Neighbors neighbors, Job& job) {
  const Samples& samples = distinct.samples;
  job.stage("graph");
  check_neighbors(neighbors, samples.rows());
  EmbeddedGraph graph{connected_pieces(neighbors), neighbors.entries() / neighbors.rows()};
  Partition parts = graph.found;
  if (parts.parts() > 1 && plan.pieces == Pieces::error) {
    refuse(graph.describe_pieces(), "; use more neighbors, or let pieces be bridge or separate");
  }
  const bool bridges_by_default = plan.geometry == Geometry::path_lengths && samples.has_all_distances();
  if (parts.parts() > 1 &&
      (plan.pieces == Pieces::bridge || (plan.pieces == Pieces::automatic && bridges_by_default))) {
    neighbors = bridge_pieces(samples, neighbors, job);
    parts = {std::vector<Vertex>(samples.rows(), 0), {samples.rows()}};
  }

  SplitGraph split = split_graph(neighbors, parts, job);
  neighbors = {};
  graph.pieces.resize(parts.parts());
  std::atomic<Index> opened = 0;
  const auto embed = [&](Index number, Job& own) {
    const std::vector<Vertex>& rows = split.rows_of_part[number];
    Neighbors edges = std::move(split.edges_of_part[number]);
    graph.pieces[number].vectors = Array<double>(1, 0);
    if (rows.size() == 1) return;
    if (plan.geometry == Geometry::patches) opened += open_closed_groups(samples, rows, edges, own);
    const Index dimensions = std::min(plan.dimensions, std::ssize(rows) - 1);
    graph.pieces[number] = plan.embed({samples, rows, edges, dimensions, own, distinct.are_floats});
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
  graph.opened_groups = opened;
  return graph;
}

inline void report_graph(const EmbeddedGraph& graph, Job& job) {
  job.report().pieces = graph.found.parts();
  if (graph.found.parts() > 1) {
    for (const Vertex row : graph.addresses.distinct_of_row)
      job.report().piece_of_row.push_back(graph.found.part_of_row[row]);
    job.note(graph.describe_pieces() + (graph.pieces.size() == 1
                                            ? "; the shortest edges that span them were added"
                                            : "; each is embedded alone, and the distances between them mean nothing"));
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
