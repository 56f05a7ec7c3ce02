#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/input/row_steps.hpp>

namespace eigenweave::detail {

inline double rank_correlation(std::span<const double> one, std::span<const double> other) {
  const auto centered_ranks = [](std::span<const double> values) {
    const std::vector<Vertex> ranks = inverse_of(least_first(values, std::ssize(values)));
    std::vector<double> centered(ranks.begin(), ranks.end());
    center_columns(as_column(centered));
    return centered;
  };
  const std::vector<double> ranks = centered_ranks(one);
  return dot(ranks, centered_ranks(other)) / dot(ranks, ranks);
}

/// Notes a table of counts whose first axis only tells how many each row has, which is seldom what was measured.
inline void note_raw_counts(const Input& input, ConstView axes, Job& job) {
  if (input.kind != InputKind::features || input.rows() < 10 || input.data.cols() < 5) return;
  const std::vector<Vertex> rows = Random(job.seed()).sample(input.rows(), 100);
  const Data some = input.data.select(rows, job);
  std::vector<double> largest(rows.size(), 0);
  for_each_row(some, job, [&](Index row, std::span<const double> values) {
    for (const double value : values) {
      largest[row] = std::max(largest[row], value >= 0 && value == std::floor(value) ? value : HUGE_VAL);
    }
  });
  const double most = *std::max_element(largest.begin(), largest.end());
  constexpr double white = 255;  // Pixels are whole numbers too.
  if (std::isinf(most) || most == white) return;
  const std::vector<double> totals = row_totals(some, job);
  if (*std::max_element(totals.begin(), totals.end()) < 2 * least_of(totals)) return;
  if (std::abs(rank_correlation(totals, select_rows(axes.middle_cols(0, 1), rows).values())) < 0.9) return;
  job.note(
      "the input looks like raw counts, and axis 1 mostly follows the row totals; to compare the rows' compositions, "
      "prepare them with the steps total,log1p or total,sqrt");
}

}  // namespace eigenweave::detail
