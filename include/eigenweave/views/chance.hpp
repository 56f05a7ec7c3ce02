#pragma once

#include <cmath>

#include <eigenweave/views/views.hpp>

// What canonical correlations unrelated views would have.

namespace eigenweave {

/// How many different samples paired views hold. Equal rows have equal projections, and others almost never.
inline Index distinct_pairs(const Views& views) {
  Array<double> keys(views.most_rows(), 1, 0);
  for (Index i = 0; i < views.count(); ++i) add_scaled(1, views[i].random_projection(), keys);
  const Array<double> sorted = select_rows(keys.view(), least_first(keys.values(), keys.rows()));
  Index count = 1;
  for (Index i = 1; i < sorted.rows(); ++i) count += sorted(i, 0) != sorted(i - 1, 0) ? 1 : 0;
  return count;
}

/// The first canonical correlation that unrelated normal views of these ranks exceed once in a hundred times, by
/// Johnstone's (2008) Tracy-Widom law for its logit.
inline double chance_correlation(Index one_rank, Index other_rank, Index rows) {
  if (one_rank + other_rank >= rows - 1) return 1;
  const auto freedom = static_cast<double>(rows - 2);
  const auto angle = [&](Index rank) { return 2 * std::asin(std::sqrt((static_cast<double>(rank) - 0.5) / freedom)); };
  const double a = angle(one_rank);
  const double b = angle(other_rank);
  const double width = std::cbrt(16 / (std::pow(freedom * std::sin(a + b), 2) * std::sin(a) * std::sin(b)));
  constexpr double quantile = 2.02;
  return 1 / std::sqrt(1 + std::exp(-2 * std::log(std::tan((a + b) / 2)) - quantile * width));
}

}  // namespace eigenweave
