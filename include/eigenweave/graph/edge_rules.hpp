#pragma once

#include <concepts>
#include <optional>
#include <span>

#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// Says which edges leave each query, by asking a Finder and perhaps filtering its answer. Rows must stay nearest
/// first. A model keeps a copy of the rule, and applies it from new samples to the training rows.
template <class Rule>
concept EdgeRule = std::copy_constructible<Rule> && std::is_invocable_r_v<Neighbors, const Rule&, const Finder&>;

/// The k nearest rows, or all rows within a radius.
struct Neighborhood {
  static constexpr Index default_neighbors = 10;

  /// Raise it if the graph falls into pieces; lower it if edges cut across the manifold. By default 10, or every edge
  /// of a given graph.
  std::optional<Index> neighbors = {};
  std::optional<double> radius = {};  ///< In place of `neighbors`. Infinity joins all pairs.
  Search search = Search::automatic;

  Neighbors operator()(const Finder& find) const;
  /// Refuses options that do not fit `rows` samples.
  void check(Index rows) const;
};

/// Each row's nearest rows of its own class. Within one view both spans are the same.
struct SameClass {
  Index neighbors = 5;
  std::span<const Vertex> query_classes = {};
  std::span<const Vertex> candidate_classes = query_classes;

  Neighbors operator()(const Finder& find) const {
    return find.nearest_of_class(neighbors, query_classes, candidate_classes);
  }
  SameClass reversed() const { return {neighbors, candidate_classes, query_classes}; }
};

/// Each row's nearest rows of the other classes.
struct OtherClass {
  Index neighbors = 20;
  std::span<const Vertex> query_classes = {};
  std::span<const Vertex> candidate_classes = query_classes;

  Neighbors operator()(const Finder& find) const {
    return find.nearest_outside_class(neighbors, query_classes, candidate_classes);
  }
  OtherClass reversed() const { return {neighbors, candidate_classes, query_classes}; }
};

}  // namespace eigenweave
