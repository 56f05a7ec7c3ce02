#pragma once

#include <optional>

#include <eigenweave/neighbors/samples.hpp>
#include <eigenweave/stages/checks.hpp>

namespace eigenweave::detail {

/// The first stage of the methods that see only distances. A member `standardize` is read if the method has one.
Samples checked_samples(const auto& method, const Input& input, Job& job) {
  check_dimensions(method.dimensions, input.rows(), input.rows() - 1);
  note_unused_labels(input, job);
  std::optional<bool> asked = false;
  if constexpr (requires { asked = method.standardize; }) asked = method.standardize;
  if (asked == true) return Samples::standardized(input, job);
  Samples samples(input, job);
  if (input.kind != InputKind::features || input.metric == Metric::custom) return samples;
  const ColumnMoments moments = column_moments(input.data, job);
  if (input.metric != Metric::cosine && should_standardize(input, moments, asked, "the input", job)) {
    return Samples::standardized(input, job);
  }
  note_dominant_columns(input, moments, job);
  return samples;
}

}  // namespace eigenweave::detail
