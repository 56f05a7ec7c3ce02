#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/evaluate/pair_sums.hpp>

namespace eigenweave::detail {

/// Sums for 1 - r^2 between given distances and embedded ones, for the first 1, 2, ... axes.
class ResidualVariance {
 public:
  explicit ResidualVariance(ConstView coordinates);

  /// Every how many sources to take, so that the figure stays cheap beside the fit.
  Index stride(Index pairs) const { return groups_of(1'000'000, pairs * axes_.rows()); }

  /// Adds the pairs of `source` with the first distances.size() rows.
  void add(Index source, std::span<const double> distances);

  std::vector<double> by_dimension() const;

 private:
  Array<double> axes_;  // One a row, scaled to size near 1.
  std::vector<PairSums> sums_;
};

}  // namespace eigenweave::detail
