#pragma once

#include <cmath>

#include <eigenweave/views/views.hpp>

// What canonical correlations unrelated views would have.

namespace eigenweave {

/// How many independent samples paired views hold. Rows that repeat are copies if a repeat in one view gives away a
/// repeat in the others. Otherwise they are ties, as of answers to a survey, and each counts.
inline Index independent_pairs(const Views& views) {
  const Ranks& ranks = views.job().ranks();
  Array<double> keys;
  Index most_in_a_view = 0;
  for (Index i = 0; i < views.count(); ++i) {
    const Array<double> own = views[i].random_projection();  // Equal for equal rows, and for others almost never.
    most_in_a_view = std::max(most_in_a_view, ranks.count_distinct(own.values()));
    if (i == 0) keys = Array<double>(own.rows(), 1, 0);
    add_scaled(1, own, keys);
  }
  const Index distinct = ranks.count_distinct(keys.values());
  return distinct <= most_in_a_view + most_in_a_view / 20 ? distinct : views.most_rows();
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

/// The share of the beta distribution that lies below x, by Lentz's evaluation of its continued fraction.
inline double beta_below(double x, double a, double b) {
  if (!(x > 0)) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - beta_below(1 - x, b, a);
  const auto not_zero = [](double value) { return std::abs(value) > 1e-300 ? value : 1e-300; };
  double fraction = 1;
  double upper = 1;
  double lower = 0;
  for (int step = 1; step == 1 || std::abs(upper * lower - 1) > 1e-13; ++step) {
    const double m = std::floor(step / 2.0);
    const double term = x * (step % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) / ((a + step - 1) * (a + step));
    lower = 1 / not_zero(1 + term * lower);
    upper = not_zero(1 + term / upper);
    fraction *= upper * lower;
  }
  const double logarithm = std::lgamma(a + b) - std::lgamma(a) - std::lgamma(b) + a * std::log(x) + b * std::log1p(-x);
  return std::exp(logarithm) / (a * fraction);
}

/// For each k, the chance of canonical correlations this large from the k-th on, were those all zero and the rows
/// normal: Wilks's lambda, with Rao's F.
inline std::vector<double> wilks_p_values(std::span<const double> correlations, Index one_rank, Index other_rank,
                                          Index rows) {
  std::vector<double> p_values(correlations.size());
  double log_lambda = 0;
  for (Index k = std::ssize(correlations) - 1; k >= 0; --k) {
    log_lambda += std::log1p(-std::min(1.0, correlations[k] * correlations[k]));
    const auto p = static_cast<double>(one_rank - k);
    const auto q = static_cast<double>(other_rank - k);
    const double root = p * p + q * q > 5 ? std::sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) : 1;
    const double freedom = root * static_cast<double>(2 * rows - 3 - one_rank - other_rank) / 2 - p * q / 2 + 1;
    p_values[k] = beta_below(std::exp(log_lambda / root), freedom / 2, p * q / 2);
  }
  return p_values;
}

}  // namespace eigenweave
