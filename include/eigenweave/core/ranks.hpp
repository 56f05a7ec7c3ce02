#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <eigenweave/core/array.hpp>

namespace eigenweave {

/// The processes over which a fit's rows are spread, in the order of the rows. Stages take their sums over rows through
/// it, and so state them once for one machine and for many. This class is one process alone; `eigenweave::mpi` derives
/// the other. Every rank must make the same calls in the same order, and each gets the same answer.
class Ranks {
 public:
  /// Lets a job refer to either kind through this class.
  virtual ~Ranks() = default;
  /// The one process of an ordinary fit.
  static const Ranks& alone();

  /// How many ranks there are.
  virtual Index size() const { return 1; }
  /// Which of them this is, from 0.
  virtual Index own() const { return 0; }
  /// Replaces each value by its sum over the ranks.
  virtual void add_up(std::span<double> /*values*/) const {}
  /// Every rank's values, one rank after another.
  virtual std::vector<double> gather(std::span<const double> values) const { return {values.begin(), values.end()}; }
  /// Every rank's values are shared out again, so that equal ones meet on one rank. Returns this rank's.
  virtual std::vector<double> bring_equals_together(std::vector<double> values) const { return values; }

  /// The sum of a number or a matrix over the ranks.
  /// @{
  double sum(double value) const {
    add_up({&value, 1});
    return value;
  }
  Index sum(Index count) const { return static_cast<Index>(sum(static_cast<double>(count))); }
  Array<double> sum(Array<double> matrix) const {
    add_up(matrix.values());
    return matrix;
  }
  /// @}

  /// The sum over the ranks before this one. Of the counts of rows, that is the number of this rank's first.
  Index sum_before(Index count) const;
  /// The largest of the ranks' values.
  double largest(double value) const { return std::ranges::max(gather({&value, 1})); }
  /// The least of the ranks' values.
  double least(double value) const { return -largest(-value); }
  /// Whether something holds on every rank.
  bool all(bool holds) const { return sum(holds ? 0.0 : 1.0) == 0; }

  /// The value at a place, from 0, in the ascending order of all ranks' values. None may be NaN.
  double value_at(Index place, std::vector<double> values) const;
  /// The `count` rows of least key, least first, numbered among all ranks' rows. Equal keys go to the lower row.
  std::vector<Vertex> rows_of_least(std::span<const double> keys, Index count) const;
  /// How many different values the ranks have together.
  Index count_distinct(std::span<const double> values) const;
};

}  // namespace eigenweave
