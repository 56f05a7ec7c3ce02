#pragma once

#include <concepts>
#include <limits>
#include <optional>
#include <span>

#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// Says which edges leave each query, by asking a Finder and perhaps filtering its answer. Rows must stay nearest
/// first. A model keeps a copy of the rule, and applies it from new samples to the training rows.
///
/// A rule that leaves its number of neighbours to the method has `std::optional<Rule> with_neighbors(Index) const`. It
/// then gets the method's default, and more if the graph proves too sparse.
template <class Rule>
concept EdgeRule = std::copy_constructible<Rule> && std::is_invocable_r_v<Neighbors, const Rule&, const Finder&>;

/// Whether a rule lets the method choose its number of neighbours.
template <EdgeRule Edges>
bool leaves_count_open([[maybe_unused]] const Edges& edges) {
  if constexpr (requires { edges.with_neighbors(Index{1}); }) return edges.with_neighbors(1).has_value();
  return false;
}

/// The rule with `count` neighbours if it leaves their number open, and otherwise as it is.
template <EdgeRule Edges>
Edges with_default_neighbors(const Edges& edges, [[maybe_unused]] Index count) {
  if constexpr (requires { edges.with_neighbors(count); }) return edges.with_neighbors(count).value_or(edges);
  return edges;
}

/// The usual edge rule: the k nearest rows, or all rows within a radius.
struct Neighborhood {
  static constexpr Index default_neighbors = 10;  ///< The count where neither the user nor the method gives one.

  /// How many rows each row is joined to. Raise it if the graph falls into pieces; lower it if edges cut across the
  /// manifold. By default 10, or every edge of a given graph.
  std::optional<Index> neighbors = {};
  std::optional<double> radius = {};  ///< Joins all rows this near, in place of `neighbors`. Infinity joins all pairs.
  Search search = Search::automatic;  ///< Whether neighbours may be approximate. It applies to features.

  /// Each query's edges. Throws InvalidInput if the options do not suit the kind of input.
  Neighbors operator()(const Finder& find) const {
    const Samples& candidates = find.candidates();
    if (search != Search::automatic && search != Search::exact && candidates.kind() != InputKind::features) {
      refuse("the choice of search applies to features, and the input is ", name_of(candidates.kind()));
    }
    if (radius && candidates.kind() == InputKind::affinities) {
      refuse("a radius has no meaning for affinities; use neighbors");
    }
    if (radius) return find.within(*radius, search);
    const Index count = neighbors.value_or(candidates.has_all_distances() ? default_neighbors : candidates.rows());
    if (count < 1) refuse("neighbors is ", count, "; give at least 1");
    return find.nearest(count, search);
  }

  /// This rule with `count` neighbours, or nothing if it already has a count or a radius.
  std::optional<Neighborhood> with_neighbors(Index count) const {
    return neighbors || radius ? std::nullopt : std::optional(Neighborhood{count, {}, search});
  }

  /// The number of neighbours, if that alone decides the edges.
  std::optional<Index> fixed_neighbors() const { return radius || neighbors < 1 ? std::nullopt : neighbors; }

  /// Refuses options that do not fit `rows` samples.
  void check_rows(Index rows) const {
    if (neighbors && radius) refuse("both neighbors and radius are given; choose one");
    if (neighbors && (*neighbors < 1 || *neighbors >= rows)) {
      refuse("neighbors is ", *neighbors, "; with ", rows, " rows it must be from 1 to ", rows - 1);
    }
    if (radius && !(*radius > 0)) refuse("radius is ", *radius, "; it must be positive");
  }
};

/// The rule as a model keeps it. New samples are always searched for as by default, so that a saved model behaves as
/// the one that was fitted.
template <EdgeRule Edges>
Edges for_new_samples(Edges edges) {
  if constexpr (std::is_same_v<Edges, Neighborhood>) edges.search = Search::automatic;
  return edges;
}

/// The edge rule of the complete graph.
struct EveryPair {
  /// Lists every candidate for each query, nearest first.
  Neighbors operator()(const Finder& find) const { return find.nearest(find.candidates().rows()); }
  /// A count above any number of rows, which lets class_forms() stream the edges.
  static std::optional<Index> fixed_neighbors() { return std::numeric_limits<Vertex>::max(); }
};

/// The edge rule that joins each row to its nearest rows of its own class. Within one view both spans are the same.
struct SameClass {
  Index neighbors = 5;                                        ///< How many rows of its class each row is joined to.
  std::span<const Vertex> query_classes = {};                 ///< Each query's class, from 0. The span is borrowed.
  std::span<const Vertex> candidate_classes = query_classes;  ///< Each candidate's class, numbered alike.

  /// Each query's edges to its own class, nearest first.
  Neighbors operator()(const Finder& find) const {
    return find.nearest_of_class(neighbors, query_classes, candidate_classes);
  }
  /// The rule for a search from the candidates to the queries.
  SameClass reversed() const { return {neighbors, candidate_classes, query_classes}; }
};

/// The edge rule that joins each row to its nearest rows of the other classes.
struct OtherClass {
  Index neighbors = 20;                                       ///< How many rows of other classes each row is joined to.
  std::span<const Vertex> query_classes = {};                 ///< Each query's class, from 0. The span is borrowed.
  std::span<const Vertex> candidate_classes = query_classes;  ///< Each candidate's class, numbered alike.

  /// Each query's edges to other classes, nearest first.
  Neighbors operator()(const Finder& find) const {
    return find.nearest_outside_class(neighbors, query_classes, candidate_classes);
  }
  /// The rule for a search from the candidates to the queries.
  OtherClass reversed() const { return {neighbors, candidate_classes, query_classes}; }
};

}  // namespace eigenweave
