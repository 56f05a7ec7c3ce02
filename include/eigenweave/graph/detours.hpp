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
  Vertex row;
  Index entry;
  double length;  ///< A lower bound on the path between its ends.
};

/// The edges whose ends, by such a table of another graph, are at least `least` apart and `factor` times their length.
std::vector<Detour> long_detours(const Neighbors& neighbors, ConstView paths, double least, double factor);

/// The graph without those edges, which must be in order.
Neighbors without(const Neighbors& neighbors, std::span<const Detour> edges, const Job& job);

}  // namespace eigenweave
