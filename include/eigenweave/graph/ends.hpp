#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/input/columns.hpp>

// The graphs of the linear methods join prepared points, which are contiguous rows of about unit size.

namespace eigenweave {

/// One end of a graph's edges.
struct LabelledPoints {
  ConstView positions;                   ///< Where distances are measured.
  ConstView features = positions;        ///< What the forms are taken of.
  std::span<const Vertex> classes = {};  ///< Each point's class, from 0; empty without labels.
};

/// Two sets of points, or one set at both ends.
struct Ends {
  LabelledPoints left;   ///< The points that are the graph's rows.
  LabelledPoints right;  ///< The points that are the graph's columns.
  bool within = false;   ///< Whether both are one set, so that no point is joined to itself.

  /// The factor on the weight of each class's own edges. A class of m rows has about m^2 of them, so they count 1 / m
  /// each, scaled so that classes of one size keep their weights.
  static std::vector<double> class_weights(std::vector<double> sizes, std::span<const double> other_sizes) {
    scale_rows(as_column(sizes), other_sizes);
    std::vector<double> weights = powers(sizes, 0.5);
    const double mean = sum_of(sizes) / sum_of(weights);
    for (double& weight : weights) weight = weight > 0 ? mean / weight : 0;
    return weights;
  }

  /// The factor on the weight of each class's own edges, from the class sizes at these two ends.
  std::vector<double> class_weights() const {
    const auto classes = [](const LabelledPoints& end) {
      return *std::max_element(end.classes.begin(), end.classes.end()) + 1;
    };
    std::vector<double> sizes(std::max(classes(left), classes(right)), 0);
    std::vector<double> other_sizes = sizes;
    for (const Vertex label : left.classes) ++sizes[label];
    for (const Vertex label : right.classes) ++other_sizes[label];
    return class_weights(std::move(sizes), other_sizes);
  }

  /// The ends of a graph within one set of points.
  static Ends of_one_view(const LabelledPoints& points) { return {points, points, true}; }

  /// The root mean square distance over all pairs that could be edges, in O(n d).
  double root_mean_square_distance(const Job& job) const {
    const ColumnMoments one = column_moments(Dense<double>{left.positions}, job);
    if (within) return one.root_mean_square_distance(left.positions.rows);
    const ColumnMoments other = column_moments(Dense<double>{right.positions}, job);
    std::vector<double> gap = one.means;
    add_scaled(-1, as_column(other.means), as_column(gap));
    return std::sqrt(dot(one.deviations, one.deviations) + dot(other.deviations, other.deviations) + dot(gap, gap));
  }

  /// The weight rule, with the root mean square distance as its width if it leaves that open.
  template <WeightRule Weights>
  Weights with_width(const Weights& weights, const Job& job) const {
    if constexpr (requires { weights.with_width(1.0); }) return weights.with_width(root_mean_square_distance(job));
    return weights;
  }

  /// The graph that the rules build on the positions, with any open width filled in by with_width().
  template <EdgeRule Edges, WeightRule Weights>
  Graph graph(const Edges& edges, const Weights& weights, Job& job) const {
    const Samples samples(left.positions, job);
    if (within) return build_graph(samples, edges, with_width(weights, job), job);
    return build_graph(samples, Samples(right.positions, job), edges, with_width(weights, job), job);
  }
};

}  // namespace eigenweave
