#pragma once

#include <utility>
#include <vector>

#include <eigenweave/stress/targets.hpp>

namespace eigenweave::detail {

/// Kruskal's monotone regression, under his primary approach to ties: pairs of equal distance may differ.
class MonotoneRegression {
 public:
  /// Ranks the known pairs by their lengths.
  explicit MonotoneRegression(const Targets& given);

  /// Sets the lengths to the closest ones to the points' distances that keep that order and their sum of squares.
  void refit(ConstView points, Targets& targets, const Job& job);

  /// A few hundred ascending rows of a given length and the target that it has on average, from (0, 0).
  Array<double> knots(const Targets& targets) const;

 private:
  struct Pair {
    Vertex one;
    Vertex other;
    float length;
  };

  Buffer<Pair> pairs_;
  Buffer<float> given_;
  std::vector<std::pair<Index, Index>> ties_;  // Each run's first pair and end.
  double sum_of_squares_ = 0;
};

/// Replaces each length by its value on the line through the knots, which goes on in proportion after the last.
void interpolate(ConstView knots, std::span<float> lengths);

}  // namespace eigenweave::detail
