#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/samples.hpp>
#include <eigenweave/prepare/checks.hpp>

namespace eigenweave::detail {

/// Unequal entries with a zero diagonal, no other zero, and no triangle that could not close, in seeded triples.
inline bool looks_like_distances(const Data& matrix, const Job& job) {
  if (matrix.sparse() != nullptr || matrix.rows() < 5) return false;
  return matrix.visit_dense([&](auto entries) {
    Random random(job.seed());
    double spread = 1;
    for (int trial = 0; trial < 200; ++trial) {
      const std::vector<Vertex> at = random.sample(entries.rows, 3);
      std::array<double, 3> sides{entries(at[0], at[1]), entries(at[1], at[2]), entries(at[0], at[2])};
      std::sort(sides.begin(), sides.end());
      if (entries(at[0], at[0]) != 0 || sides[0] == 0 || sides[2] > 1.2 * (sides[0] + sides[1])) return false;
      spread = std::max(spread, sides[2] / sides[0]);
    }
    return spread > 1.5;
  });
}

/// The first stage of the methods that see only distances. A member `standardize` is read if the method has one.
Samples checked_samples(const auto& method, const Input& input, Job& job) {
  check_dimensions(method.dimensions, input.rows(), input.rows() - 1);
  note_unused_labels(input, job);
  std::optional<bool> asked = false;
  if constexpr (requires { asked = method.standardize; }) asked = method.standardize;
  if (asked == true) return Samples::standardized(input, job);
  Samples samples(input, job);
  if (input.kind == InputKind::affinities && looks_like_distances(input.data, job)) {
    job.note(
        "these affinities obey the triangle inequality, as distances do; if they are distances, give them as such");
  }
  const bool can_standardize = input.metric == Metric::euclidean || input.metric == Metric::manhattan;
  if (input.kind != InputKind::features || !(can_standardize || input.metric == Metric::cosine)) return samples;
  const ColumnMoments moments = column_moments(input.data, job);
  if (can_standardize && should_standardize(input, moments, asked, "the input", job)) {
    return Samples::standardized(input, job);
  }
  note_dominant_columns(input, moments, job);
  return samples;
}

}  // namespace eigenweave::detail
