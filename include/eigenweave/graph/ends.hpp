#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/input/columns.hpp>

// The graphs of the linear methods join prepared points, which are contiguous rows of about unit size.

namespace eigenweave {

/// One end of a graph's edges.
struct LabelledPoints {
  ConstView positions;             ///< Where distances are measured.
  ConstView features = positions;  ///< What the forms are taken of.
  std::span<const Vertex> classes = {};
};

/// Two sets of points, or one set at both ends.
struct Ends {
  LabelledPoints left;
  LabelledPoints right;
  bool within = false;

  static Ends of_one_view(const LabelledPoints& points) { return {points, points, true}; }

  /// Over all pairs that could be edges, in O(n d).
  double root_mean_square_distance(const Job& job) const {
    const ColumnMoments one = column_moments(Dense<double>{left.positions}, job);
    if (within) return one.root_mean_square_distance(left.positions.rows);
    const ColumnMoments other = column_moments(Dense<double>{right.positions}, job);
    std::vector<double> gap = one.means;
    add_scaled(-1, as_column(other.means), as_column(gap));
    return std::sqrt(dot(one.deviations, one.deviations) + dot(other.deviations, other.deviations) + dot(gap, gap));
  }

  /// A rule that leaves its width open gets the root mean square distance.
  template <WeightRule Weights>
  Weights with_width(const Weights& weights, const Job& job) const {
    if constexpr (requires { weights.with_width(1.0); }) return weights.with_width(root_mean_square_distance(job));
    return weights;
  }

  template <EdgeRule Edges, WeightRule Weights>
  Graph graph(const Edges& edges, const Weights& weights, Job& job) const {
    const Samples samples(left.positions, job);
    if (within) return build_graph(samples, edges, with_width(weights, job), job);
    return build_graph(samples, Samples(right.positions, job), edges, with_width(weights, job), job);
  }
};

}  // namespace eigenweave
