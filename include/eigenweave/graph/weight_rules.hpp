#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>

#include <eigenweave/core/error.hpp>

namespace eigenweave {

/// What a weight rule knows of an edge. An end's reach is the distance to its own farthest neighbour.
struct Edge {
  double distance;    ///< The edge's length, not squared.
  double from_reach;  ///< The reach of the row that the edge leaves.
  double to_reach;    ///< The reach of the row that the edge enters.
};

/// Gives an edge a finite weight that is not negative. It must not depend on which end is which, and must be safe to
/// call from several threads.
template <class Rule>
concept WeightRule = std::copy_constructible<Rule> && std::is_invocable_r_v<double, const Rule&, const Edge&>;

/// The rule's weight for an edge. Throws InvalidInput if that is negative or not finite.
template <WeightRule Weights>
double checked_weight(const Weights& weights, const Edge& edge) {
  const double weight = weights(edge);
  if (weight >= 0 && std::isfinite(weight)) return weight;
  refuse("the weight rule gave ", weight, " at distance ", edge.distance, "; weights must be finite and not negative");
}

/// The weight rule under which all edges count alike.
struct BinaryWeight {
  /// 1, whatever the edge.
  double operator()(const Edge& /*edge*/) const { return 1; }
};

/// The weight rule for a graph of lengths, such as shortest paths need.
struct DistanceWeight {
  /// The edge's own length.
  double operator()(const Edge& edge) const { return edge.distance; }
};

/// The weight rule that recovers the input's affinities, which Samples present as the reciprocals of distances.
struct GivenAffinity {
  /// The reciprocal of the edge's length.
  double operator()(const Edge& edge) const { return 1 / edge.distance; }
};

/// The Gaussian weight rule, exp(-r^2 / width^2). By default width^2 is the mean of the two ends' squared reaches,
/// which needs no tuning, ignores the data's units and keeps every edge above e^-2.
struct HeatKernel {
  std::optional<double> width = {};  ///< The distance at which the weight is 1 / e. By default it suits each edge.

  /// The edge's weight, from 1 at distance zero down towards 0.
  double operator()(const Edge& edge) const {
    check();
    if (edge.distance == 0) return 1;
    // Ratios come before squares, which could overflow.
    if (width) return std::exp(-(edge.distance / *width) * (edge.distance / *width));
    const double from = edge.from_reach / edge.distance;
    const double to = edge.to_reach / edge.distance;
    return std::exp(-2 / (from * from + to * to));
  }

  /// This kernel, with `fallback` as its width if it has none.
  HeatKernel with_width(double fallback) const { return {width.value_or(fallback)}; }

  /// Throws InvalidInput if a width is given that is not positive and finite.
  void check() const {
    if (width && !(*width > 0 && std::isfinite(*width))) refuse("width is ", *width, "; it must be a positive number");
  }
};

}  // namespace eigenweave
