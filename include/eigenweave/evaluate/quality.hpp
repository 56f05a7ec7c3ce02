#pragma once

#include <optional>

#include <eigenweave/input/input.hpp>

// How faithful an embedding is. The samples may be of any kind that has a distance for every pair.

namespace eigenweave {

/// A measure that may have been taken on a sample of the rows.
struct Estimate {
  double value = 0;           ///< The measure on the rows that were scored.
  double standard_error = 0;  ///< The uncertainty from scoring only a sample, and so zero if all were scored.
};

/// How quality() and intrinsic_dimension() look at the rows.
struct QualityOptions {
  /// How many neighbours of each row count; for quality(), under half the rows. By default 10, or as many as can be.
  std::optional<Index> neighbors = {};
  /// How many seeded rows to score, each against all rows. By default all of up to 10,000, and at least 1,000.
  std::optional<Index> rows = {};
};

/// How faithful an embedding is to its samples.
struct Quality {
  Estimate trustworthiness;  ///< 1 if neighbours in the embedding are neighbours in the input (Venna and Kaski).
  Estimate continuity;       ///< 1 if neighbours in the input stay neighbours in the embedding.
  Estimate neighborhood_preservation;  ///< The share of neighbours that the two have in common.
  Estimate residual_variance;          ///< 1 - r^2 between the distances in the input and in the embedding.
  Index neighbors = 0;                 ///< How many neighbours of each row were compared.
  Index scored_rows = 0;               ///< How many rows the measures were taken on: all, or a seeded sample.
};

/// quality() without Eigen. Memory is linear in the rows. Equal distances share the best of their ranks.
Quality measure_quality(const Input& samples, const Input& embedding, const QualityOptions& options, Job& job);

}  // namespace eigenweave
