#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <eigenweave/neighbors/samples.hpp>
#include <eigenweave/scaling/classical.hpp>

namespace eigenweave {

/// The least constant that makes distances Euclidean, and so leaves MDS no negative eigenvalue. Copies of a sample
/// stay at distance zero.
enum class Correction {
  none,      ///< The distances as they are.
  lingoes,   ///< Twice the constant is added to every squared distance.
  cailliez,  ///< The constant is added to every distance.
};

namespace detail {

/// Rounding can put different samples at distance zero, where no constant would reach them. This moves them just apart.
inline void part_false_copies(Array<double>& distances, double unit) {
  const double apart = 2e-6 * unit;
  const auto is_near = [&](double a, double b) { return std::abs(a - b) < apart; };
  std::vector<Vertex> original = all_rows(distances.rows());
  for (Index i = 0; i < distances.rows(); ++i) {
    for (Vertex j = 0; j < i && original[i] == i; ++j) {
      if (distances(i, j) < apart && std::ranges::equal(distances.row(i), distances.row(j), is_near))
        original[i] = original[j];
    }
  }
  for (Index i = 0; i < distances.rows(); ++i) {
    for (Index j = 0; j < distances.rows(); ++j) {
      distances(i, j) = original[i] == original[j] ? 0 : std::max(distances(i, j), apart);
    }
  }
}

/// Classical scaling of corrected distances. Along any vector, the centred kernel is a quadratic in the constant that
/// is negative below some root. Moving to the lowest eigenvector's root never overshoots, and converges quadratically.
inline Scaled<InnerProductKernel> scale_corrected(const Samples& samples, Correction correction, double unit,
                                                  Index dimensions, Job& job) {
  const Index size = samples.rows();
  job.require_memory(16.0 * static_cast<double>(size * size), "correcting the distances", "leave the correction out");
  Array<double> distances(size, size);
  samples.distances_from(samples, distances, job);
  part_false_copies(distances, unit);

  Array<double> table(size, size);
  const auto tile = [&](Index top, Index left, Index height, Index width, double* /*buffer*/) -> ConstView {
    return table.view().block(top, left, height, width);
  };
  const TileReader read = tile;
  const auto fill_table = [&](double constant) {
    const InnerProductKernel kernel{unit, correction == Correction::cailliez ? constant : 0,
                                    correction == Correction::lingoes ? constant : 0};
    job.parallel_for(size, 16, [&](Range range) {
      kernel.apply(ConstView(distances).middle_rows(range.begin, range.size()),
                   table.view().middle_rows(range.begin, range.size()));
    });
    return kernel;
  };

  job.stage("correction");
  double constant = 0;
  for (double step = HUGE_VAL; step > 1e-7 * constant;) {
    fill_table(constant);
    const Eigenpairs lowest = solve(centered_operator(size, read, job), {1, End::smallest}, job);
    const double depth = -lowest.values.front();
    if (depth <= 1e-12 * static_cast<double>(size)) break;
    std::array<double, 2> rises{};
    for (std::size_t k = 0; k < rises.size(); ++k) {
      fill_table(constant + static_cast<double>(k + 1));
      rises.at(k) = depth + dot(lowest.vectors.values(), multiply_symmetric(read, lowest.vectors, job).values());
    }
    const double curvature = rises[1] / 2 - rises[0];
    const double slope = rises[0] - curvature;
    step = 2 * depth / (slope + std::sqrt(slope * slope + 4 * std::max(curvature, 0.0) * depth));
    constant += step;
  }
  job.measured("correction", {constant * unit * (correction == Correction::lingoes ? unit : 1)});
  return scale_exactly(size, fill_table(constant), read, dimensions, job);
}

}  // namespace detail
}  // namespace eigenweave
