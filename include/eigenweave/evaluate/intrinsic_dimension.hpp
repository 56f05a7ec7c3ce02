#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/evaluate/sampled_rows.hpp>
#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// Levina and Bickel's maximum likelihood estimate from each distinct row's nearest neighbours, pooled as MacKay and
/// Ghahramani advise. It is a guide to `dimensions`, and reads low above about 10.
inline Estimate measure_intrinsic_dimension(const Input& samples, const QualityOptions& options, Job& job) {
  const Samples all = detail::samples_with_all_distances(samples, job);
  const std::vector<Vertex> first_copies = all.first_copies(job);
  std::vector<Vertex> firsts = all_rows(all.rows());
  std::erase_if(firsts, [&](Vertex row) { return first_copies[row] != row; });
  const Index rows = std::ssize(firsts);
  const Samples distinct = rows < all.rows() ? all.select(firsts, job) : all;
  const Index neighbors = detail::neighbors_to_score(options, rows, 2, rows - 1);
  const std::vector<Vertex> scored = detail::rows_to_score(options, rows, job);

  // A scored row that is searched for among all rows finds itself first.
  const Neighbors nearest =
      std::ssize(scored) == rows
          ? Finder(distinct, job).nearest(neighbors, Search::exact)
          : Finder(distinct.select(scored, job), distinct, job).nearest(neighbors + 1, Search::exact);
  std::vector<double> inverses(scored.size(), 0);
  for (Index i = 0; i < nearest.rows(); ++i) {
    const std::span<const double> distances = nearest.values_of(i).last(neighbors);
    for (const double distance : distances) {
      if (distance > 0) inverses[i] += std::log(distances.back() / distance) / static_cast<double>(neighbors - 1);
    }
  }
  const auto [inverse, error] = detail::estimate_mean(inverses, rows);
  if (!(inverse > 1e-12)) {
    refuse("each row's ", neighbors, " neighbours are equally far, which gives no dimension; raise neighbors");
  }
  return {1 / inverse, error / (inverse * inverse)};
}

}  // namespace eigenweave
