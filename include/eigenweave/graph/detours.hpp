#pragma once

#include <span>
#include <vector>

#include <eigenweave/graph/builders.hpp>

// Shortest paths from a few vertices, and what they tell of a graph's edges.

namespace eigenweave {

/// Each row's `count` nearest, and the shortest further edges that keep the graph in as few pieces.
Neighbors skeleton(const Neighbors& neighbors, Index count, const Job& job);

/// A row for each vertex, with its shortest path to each source along the edges that either end chose.
Array<double> paths_from(const Neighbors& neighbors, std::span<const Vertex> sources, const Job& job);

/// An edge, by its row and its place among all entries.
struct Detour {
  Vertex row;     ///< The row that the edge leaves.
  Index entry;    ///< The edge's index in the graph's `columns` and `values`.
  double length;  ///< A lower bound on the path between its ends.
};

/// The edges whose ends are at least `least` apart, and `factor` times the edge's length, by the `paths` that
/// paths_from() found in another graph.
std::vector<Detour> long_detours(const Neighbors& neighbors, ConstView paths, double least, double factor);

/// The graph less the given edges, which must be in the order of their entries.
Neighbors without(const Neighbors& neighbors, std::span<const Detour> edges, const Job& job);

}  // namespace eigenweave
