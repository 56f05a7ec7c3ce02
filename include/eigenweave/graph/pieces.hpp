#pragma once

#include <numeric>
#include <string>
#include <vector>

#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// A split of the rows into parts.
struct Partition {
  std::vector<Vertex> part_of_row;  ///< Each row's part, from 0.
  std::vector<Index> sizes;         ///< How many rows each part has.

  /// How many parts there are.
  Index parts() const { return std::ssize(sizes); }
};

/// How many pieces there are and how large the first is, for a message.
inline std::string describe_pieces(const Partition& pieces) {
  return text("the graph has ", pieces.parts(), " pieces, the largest with ", pieces.sizes.front(), " of ",
              std::accumulate(pieces.sizes.begin(), pieces.sizes.end(), Index{0}), " distinct rows");
}

/// The connected pieces, whatever the edges' directions. Larger pieces come first.
Partition connected_pieces(SparseView graph);

/// The shortest edges that join all pieces into one.
std::vector<Triplet> spanning_bridges(const Samples& samples, const Neighbors& neighbors, Job& job,
                                      Search search = Search::automatic);

/// The neighbours with the bridges added as edges, in both directions.
Neighbors with_bridges(const Neighbors& neighbors, std::span<const Triplet> bridges, const Job& job);

/// Opens the groups of rows that no edge leaves. A group of rows that no edge leaves can be rebuilt from itself alone,
/// so each one after the first adds a false null vector to LLE's matrix. Until one is left, the k outermost rows of
/// each group also get their k nearest rows outside it. A group that holds most of the rows stays as it is. Vertex i is
/// row rows[i] of the samples. Returns how many it opened.
Index open_closed_groups(const Samples& samples, std::span<const Vertex> rows, Neighbors& neighbors, Job& job,
                         Search search = Search::automatic);

/// All rows as a breadth-first search finds them, starting again from the lowest row that it has not reached.
std::vector<Vertex> breadth_first_order(SparseView graph);

/// The rows in an order in which neighbours lie near each other in memory: breadth-first, where that is enough.
std::vector<Vertex> local_order(SparseView graph, const Job& job);

/// Some rows of a graph that no edge leaves, with column j renamed place_of_row[j]. Entries keep their order.
Lists renumbered(SparseView graph, std::span<const Vertex> rows, std::span<const Vertex> place_of_row, const Job& job);

/// Each part of a graph as a graph of its own, with its vertices in local order.
struct SplitGraph {
  std::vector<std::vector<Vertex>> rows_of_part;  ///< For each part, the row that each of its vertices stands for.
  std::vector<Vertex> vertex_of_row;              ///< Each row's vertex within its own part.
  std::vector<Neighbors> edges_of_part;           ///< For each part, the edges between its vertices.
};

/// Makes a graph of each part. No edge may leave a part.
SplitGraph split_graph(const Neighbors& neighbors, const Partition& parts, const Job& job);

}  // namespace eigenweave
