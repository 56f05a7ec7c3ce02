#pragma once

#include <limits>
#include <vector>

#include <eigenweave/graph/edge_rules.hpp>
#include <eigenweave/graph/weight_rules.hpp>

namespace eigenweave {

/// A sparse matrix of edges. Entry (i, j) is the weight of an edge. A graph within one view is symmetric and has no
/// diagonal.
using Graph = Sparse;

/// The edges that either end chose, weighted by their distances. `backward` lists the candidates' neighbours among the
/// queries; within one view it is `forward` again.
Graph either_way(const Neighbors& forward, const Neighbors& backward, const Job& job);

/// The distance from each row to its farthest neighbour.
std::vector<double> reaches_of(const Neighbors& neighbors);

/// Refuses an edge rule's answer unless it lists, for each of `rows` rows, other rows, nearest first.
void check_neighbors(const Neighbors& neighbors, Index rows);

/// Each query's distance to its closest candidate: infinite if a given graph leaves the query alone.
inline std::vector<double> distances_to_nearest(const Samples& queries, const Samples& candidates, Job& job) {
  const Neighbors nearest = Finder(queries, candidates, job).nearest(1);
  std::vector<double> distances(nearest.rows(), std::numeric_limits<double>::infinity());
  for (Index i = 0; i < nearest.rows(); ++i) {
    if (nearest.length_of(i) > 0) distances[i] = nearest.values[nearest.starts[i]];
  }
  return distances;
}

/// The Laplacian D - W of a graph within one view.
Sparse laplacian(const Graph& graph, const Job& job);

/// Turns a graph's lengths into the rule's weights, given the reaches of its rows and of its columns.
template <WeightRule Weights>
Graph weigh(Graph graph, std::span<const double> from_reach, std::span<const double> to_reach, const Weights& weights,
            const Job& job) {
  job.parallel_for(graph.rows(), 1024, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = graph.starts[i]; at < graph.starts[i + 1]; ++at) {
        graph.values[at] = checked_weight(weights, {graph.values[at], from_reach[i], to_reach[graph.columns[at]]});
      }
    }
  });
  return graph;
}

// The library's own rules are compiled once, which keeps a caller's debug build quick.
/// \cond
extern template Graph weigh(Graph, std::span<const double>, std::span<const double>, const HeatKernel&, const Job&);
extern template Graph weigh(Graph, std::span<const double>, std::span<const double>, const BinaryWeight&, const Job&);
extern template Graph weigh(Graph, std::span<const double>, std::span<const double>, const GivenAffinity&, const Job&);
/// \endcond

/// The edges that either end chose, weighted by the rule.
template <WeightRule Weights>
Graph weigh(const Neighbors& forward, const Neighbors& backward, const Weights& weights, const Job& job) {
  return weigh(either_way(forward, backward, job), reaches_of(forward), reaches_of(backward), weights, job);
}

/// The symmetric graph within one view whose edges one rule chooses and the other weighs.
template <EdgeRule Edges, WeightRule Weights>
Graph build_graph(const Samples& samples, const Edges& edges, const Weights& weights, Job& job) {
  const Neighbors neighbors = edges(Finder(samples, job));
  return weigh(neighbors, neighbors, weights, job);
}

/// A graph between two views that share a space: its rows are `left`'s and its columns `right`'s. A rule that knows the
/// two sides apart must offer `reversed()`.
template <EdgeRule Edges, WeightRule Weights>
Graph build_graph(const Samples& left, const Samples& right, const Edges& edges, const Weights& weights, Job& job) {
  const Neighbors forward = edges(Finder(left, right, job));
  if constexpr (requires { edges.reversed(); }) {
    return weigh(forward, edges.reversed()(Finder(right, left, job)), weights, job);
  } else {
    return weigh(forward, edges(Finder(right, left, job)), weights, job);
  }
}

/// Something of a graph in two parts: for the edges within a class, and for those between classes.
template <class T>
struct ClassSplit {
  T same;   ///< The part for edges whose ends share a class.
  T other;  ///< The part for edges whose ends are of different classes.
};

/// Separates a graph's edges by whether their ends share a class. Throws InvalidInput unless every row and column has a
/// label.
ClassSplit<Graph> split_by_class(const Graph& graph, std::span<const Vertex> row_classes,
                                 std::span<const Vertex> column_classes, const Job& job);

}  // namespace eigenweave
