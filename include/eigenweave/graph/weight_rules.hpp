#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>

#include <eigenweave/core/error.hpp>

namespace eigenweave {

/// What a weight rule knows of an edge. An end's reach is the distance to its own farthest neighbour.
struct Edge {
  double distance;
  double from_reach;
  double to_reach;
};

/// Gives an edge a finite weight that is not negative. It must not depend on which end is which, and must be safe to
/// call from several threads.
template <class Rule>
concept WeightRule = std::copy_constructible<Rule> && std::is_invocable_r_v<double, const Rule&, const Edge&>;

template <WeightRule Weights>
double checked_weight(const Weights& weights, const Edge& edge) {
  const double weight = weights(edge);
  if (weight >= 0 && std::isfinite(weight)) return weight;
  refuse("the weight rule gave ", weight, " at distance ", edge.distance, "; weights must be finite and not negative");
}

struct BinaryWeight {
  double operator()(const Edge& /*edge*/) const { return 1; }
};

struct DistanceWeight {
  double operator()(const Edge& edge) const { return edge.distance; }
};

/// Samples present a given affinity as the reciprocal of a distance.
struct GivenAffinity {
  double operator()(const Edge& edge) const { return 1 / edge.distance; }
};

/// exp(-r^2 / width^2). By default width^2 is the mean of the two ends' squared reaches, which needs no tuning, ignores
/// the data's units and keeps every edge above e^-2.
struct HeatKernel {
  std::optional<double> width = {};

  double operator()(const Edge& edge) const {
    check();
    if (edge.distance == 0) return 1;
    // Ratios come before squares, which could overflow.
    if (width) return std::exp(-(edge.distance / *width) * (edge.distance / *width));
    const double from = edge.from_reach / edge.distance;
    const double to = edge.to_reach / edge.distance;
    return std::exp(-2 / (from * from + to * to));
  }

  HeatKernel with_width(double fallback) const { return {width.value_or(fallback)}; }

  void check() const {
    if (width && !(*width > 0 && std::isfinite(*width))) refuse("width is ", *width, "; it must be a positive number");
  }
};

}  // namespace eigenweave
