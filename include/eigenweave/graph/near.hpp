#pragma once

#include <optional>
#include <span>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/graph/forms.hpp>

// The neighbour graphs of the linear methods, whose weight is exp(-r^2 / width^2) with one width: the root mean square
// distance over all pairs that could be edges. Points are rows of about unit size, and must be contiguous.

namespace eigenweave {

/// Over pairs of different rows, in O(n d).
double root_mean_square_distance(ConstView points);
/// Over pairs of one row from each.
double root_mean_square_distance(ConstView left, ConstView right);

/// Joins two rows when either is among the other's nearest. The count is clipped to the rows there are.
Graph near_graph(ConstView points, Index neighbors, Job& job);
Graph near_graph(ConstView left, ConstView right, Index neighbors, Job& job);

/// The edges within a class, and those between classes.
template <class T>
struct ClassSplit {
  T same;
  T other;
};

ClassSplit<Graph> split_by_class(const Graph& graph, std::span<const Vertex> row_classes,
                                 std::span<const Vertex> column_classes, const Job& job);

/// One end of a graph's edges.
struct LabelledPoints {
  ConstView positions;  ///< Where distances are measured.
  ConstView features;   ///< What the forms are taken of.
  std::span<const Vertex> classes;
};

struct NearRule {
  static constexpr Index most_exact_rows = 20'000;

  Index neighbors = 5;
  /// How many rows of its own class, and how many of the others, stand in for a row's possible neighbours. By default
  /// all do, up to `most_exact_rows`; above that a seeded and reweighted sample keeps the time linear.
  std::optional<Index> partners = {};
  std::optional<double> width = {};  ///< Infinity makes every weight 1.
};

/// The edge forms of a near graph split by class. With many neighbours the edges are never stored, so memory is linear
/// in the rows for any count.
ClassSplit<JointForm> near_forms(const LabelledPoints& left, const LabelledPoints& right, const NearRule& rule,
                                 Job& job);
/// The same within one view.
ClassSplit<Form> near_forms(const LabelledPoints& points, const NearRule& rule, Job& job);

}  // namespace eigenweave
