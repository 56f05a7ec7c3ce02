#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <eigenweave/views/problem.hpp>

// How well the views agree on a direction.

namespace eigenweave::detail {

constexpr double negligible_agreement = 1e-6;

/// The mean correlation of two views' coordinates over the edges of a graph. It is zero for a direction that lives in
/// one view only; such directions and mirror images such as [a; -b] fill the rest of the spectrum.
inline std::vector<double> agreements(ConstView directions, const Views& views, bool by_class) {
  const Job& job = views.job();
  const auto others = static_cast<double>(views.count() - 1);

  std::vector<std::vector<double>> spreads;
  std::vector<std::vector<double>> sums_of_squares;
  for (Index i = 0; i < views.count(); ++i) {
    const ConstView own = views.part_of(directions, i);
    spreads.push_back(views[i].deviations(own));
    sums_of_squares.push_back(by_class ? views.same_class().own(i).values_at(own, own, job) : powers(spreads[i], 2));
    scale(as_column(sums_of_squares[i]), by_class ? 1 / others : static_cast<double>(views[i].rows()));
  }
  std::vector<double> means(directions.cols, 0);
  for_each_pair(views.count(), [&](Index i, Index j) {
    const ConstView right = views.part_of(directions, j);
    const std::vector<double> products = column_dots(
        views.part_of(directions, i),
        by_class ? product(views.same_class().cross(i, j).matrix, right, job) : views.products_times(i, j, right), job);
    for (Index k = 0; k < directions.cols; ++k) {
      const auto [less, more] = std::minmax(spreads[i][k], spreads[j][k]);
      const double most = std::sqrt(sums_of_squares[i][k] * sums_of_squares[j][k]);
      means[k] += less > negligible_agreement * more && most > 0 ? products[k] / most : std::nan("");
    }
  });
  scale(as_column(means), 2 / (others * (others + 1)));
  return means;
}

/// The share of each direction's ridged variance that is its own, which is small along components of little variance.
inline std::vector<double> trust_in(ConstView directions, const Features& view) {
  std::vector<double> shares = powers(view.deviations(directions), 2);
  const std::vector<double> norms = column_dots(directions, directions, view.job());
  // Noise spreads the variances of its components up to four times their level, the more so the fewer the rows are.
  const std::vector<double> variances = view.variances();
  const auto cols = static_cast<double>(view.cols());
  const double noise = variances[least_first(variances, view.cols() / 2 + 1).back()];
  const double ridge = default_ridge / cols  // The mean squared row norm is 1.
                       + 4 * noise * std::min(1.0, cols / static_cast<double>(view.rows()));
  for (std::size_t k = 0; k < shares.size(); ++k) shares[k] /= shares[k] + ridge * norms[k];
  return shares;
}

/// Whether agreement is over the rows of a class, and not over pairs.
inline bool is_judged_by_class(const CrossViewProblem& problem, const Views& views) {
  const bool has_labels = !views[0].labels().empty();
  const Needs needs = problem.traits.needs;
  return !views.paired() || (has_labels && (needs == Needs::labels || needs == Needs::labels_or_pairs));
}

}  // namespace eigenweave::detail
