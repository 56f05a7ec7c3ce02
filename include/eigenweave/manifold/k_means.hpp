#pragma once

#include <cmath>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave::detail {

inline Neighbors nearest_centers(const Samples& points, ConstView centers, const Job& job) {
  Job trial = job.aside();
  return Finder(points, Samples(centers, trial), trial).nearest(1, Search::exact);
}

/// Each centre is the best of a few rows, drawn by their squared distance from the centres so far (k-means++).
inline Array<double> spread_centers(ConstView rows, const Samples& points, Index count, Random& random,
                                    const Job& job) {
  std::vector<Vertex> chosen;
  std::vector<double> squares(rows.rows, 1e30);
  while (std::ssize(chosen) < count) {
    std::vector<Vertex> drawn(2 + std::ilogb(count));
    for (Vertex& row : drawn) {
      double left = random.uniform() * sum_of(squares);
      for (row = 0; row + 1 < rows.rows && left >= squares[row]; ++row) left -= squares[row];
    }
    Array<double> after(std::ssize(drawn), rows.rows);
    points.distances_from(points.select(drawn, job), after, job);
    scale_squares(after, 1, 1, after);
    std::vector<double> costs;
    for (Index i = 0; i < after.rows(); ++i) {
      keep_least(squares, after.row(i));
      costs.push_back(sum_of(after.row(i)));
    }
    const Vertex best = least_first(costs, 1).front();
    chosen.push_back(drawn[best]);
    squares.assign(after.row(best).begin(), after.row(best).end());
  }
  return select_rows(rows, chosen);
}

/// Lloyd's iteration. Returns the sum of squared distances to the centres.
inline double settle_centers(ConstView rows, const Samples& points, Array<double>& centers, const Job& job) {
  for (double cost = HUGE_VAL;;) {
    const Neighbors nearest = nearest_centers(points, centers, job);
    const double before = std::exchange(cost, dot(nearest.values, nearest.values));
    if (cost >= (1 - 1e-4) * before) return cost;
    Sparse members = transposed(nearest, job);
    for (Index i = 0; i < members.rows(); ++i) {
      std::ranges::fill(members.values_of(i), 1 / static_cast<double>(std::max<Index>(1, members.length_of(i))));
    }
    multiply(members, rows, centers, job);
  }
}

/// The cluster of each row, by the best of several starts on a seeded sample.
inline std::vector<Vertex> k_means(ConstView rows, Index count, const Job& job) {
  constexpr int starts = 8;
  Random random(job.seed());
  const Array<double> some = select_rows(rows, random.sample(rows.rows, std::max<Index>(5000, 200 * count)));
  const Samples points(some, job);
  Array<double> best;
  double least = HUGE_VAL;
  for (int start = 0; start < starts; ++start) {
    Array<double> centers = spread_centers(some, points, count, random, job);
    if (const double cost = settle_centers(some, points, centers, job); cost < least) {
      least = cost;
      best = std::move(centers);
    }
  }
  const Neighbors nearest = nearest_centers(Samples(rows, job), best, job);
  return {nearest.columns.begin(), nearest.columns.end()};
}

}  // namespace eigenweave::detail
