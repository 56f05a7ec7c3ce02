#pragma once

#include <array>
#include <cmath>

#include <eigenweave/neighbors/samples.hpp>
#include <eigenweave/scaling/classical.hpp>

namespace eigenweave {

/// The least constant that makes distances Euclidean, and so leaves MDS no negative eigenvalue. Samples at distance
/// zero stay there.
enum class Correction {
  none,      ///< The distances as they are.
  lingoes,   ///< Twice the constant is added to every squared distance.
  cailliez,  ///< The constant is added to every distance.
};

namespace detail {

/// Classical scaling of corrected distances. Along any vector, the centred kernel is a quadratic in the constant that
/// is negative below some root. Moving to the lowest eigenvector's root never overshoots, and converges quadratically.
inline Scaled<InnerProductKernel> scale_corrected(const Samples& samples, Correction correction, double unit,
                                                  Index dimensions, Job& job) {
  const Index size = samples.rows();
  job.require_memory(16.0 * static_cast<double>(size * size), "correcting the distances", "leave the correction out");
  Array<double> distances(size, size);
  samples.distances_from(samples, distances, job);
  scale(distances.view().diagonal(), 0);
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
