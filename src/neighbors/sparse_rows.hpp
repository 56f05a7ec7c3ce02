#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/input/input.hpp>

namespace eigenweave::detail {

/// Measures sparse rows, under the Euclidean or Manhattan metric. A cost is a sum over columns of squared or absolute
/// differences, which a factor keeps in range.
struct SparseRuler {
  Metric metric;
  double factor;

  static SparseRuler suited_to(const SparseView& rows, Metric metric);
  /// One that also suits the other's rows.
  SparseRuler with(const SparseRuler& other) const { return {metric, std::min(factor, other.factor)}; }

  double cost_of(double difference) const {
    const double scaled = difference * factor;
    return metric == Metric::euclidean ? scaled * scaled : std::abs(scaled);
  }
  double distance_of(double cost) const { return (metric == Metric::euclidean ? std::sqrt(cost) : cost) / factor; }
  double distance(const SparseView& left, Index left_row, const SparseView& right, Index right_row) const;
};

/// Some rows by column. A pair's cost is that of the two rows alone, corrected in the columns that they share.
struct Postings {
  SparseRuler ruler;
  std::vector<double> costs;  ///< Of each row alone.
  std::vector<Vertex> used;   ///< The columns that occur, so that hashed features cost nothing for their width.
  Sparse by_column;

  Postings(const SparseView& rows, Index first, Index count, SparseRuler scale);

  /// Writes a query's cost to each row, and returns its cost alone.
  double costs_from(const SparseView& queries, Index query, std::span<double> out) const;
};

}  // namespace eigenweave::detail
