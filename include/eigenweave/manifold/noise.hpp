#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/graph/patches.hpp>

// A patch that is no wider than the noise is thick has no tangent plane.

namespace eigenweave::detail {

/// The median, over some rows' patches, of the variance off the tangent plane over that along its last axis.
inline double thickness_at(const Finder& find, Index neighbors, Index dimensions) {
  std::vector<double> ratios(find.queries().rows(), 0);
  for_each_patch(find, find.nearest(neighbors + 1), [&](Index i, const Patch& patch) {
    Array<double> centered(patch.gram);
    center_both_ways(centered);
    const std::vector<double> variances = positive_spectrum(centered, 1e-12).values;
    if (std::ssize(variances) > dimensions)
      ratios[i] = sum_of(std::span(variances).subspan(dimensions)) / variances[dimensions - 1];
  });
  return ratios[least_first(ratios, std::ssize(ratios) / 2 + 1).back()];
}

/// The least count, from `least` up in steps of a half, whose patches are flat or nearly as flat as any. Noise thins
/// them as they grow, and curvature or further dimensions thicken them.
inline Index neighbors_above_noise(const Samples& samples, Index least, Index dimensions, const Job& job) {
  constexpr double flat = 0.03;
  const Index most = std::min<Index>(120, samples.rows() / 20);
  if (least * 3 / 2 > most) return least;
  Job trial = job.aside();
  const Samples some = samples.select(Random(job.seed()).sample(samples.rows(), 200), trial);
  const Finder find(some, samples, trial);
  std::vector<Index> counts{least};
  std::vector<double> thickness{thickness_at(find, least, dimensions)};
  while (thickness.back() > flat && thickness.back() == least_of(thickness) && counts.back() * 3 / 2 <= most) {
    counts.push_back(counts.back() * 3 / 2);
    thickness.push_back(thickness_at(find, counts.back(), dimensions));
  }
  // Patches that never become thin lie in more dimensions than were asked for, and growing them gains nothing.
  if (least_of(thickness) > 0.25) return least;
  const double enough = std::max(flat, 1.3 * least_of(thickness));
  return counts[std::find_if(thickness.begin(), thickness.end(), [&](double x) { return x <= enough; }) -
                thickness.begin()];
}

}  // namespace eigenweave::detail
