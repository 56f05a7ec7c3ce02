#pragma once

#include <concepts>

#include <eigenweave/neighbors/samples.hpp>
#include <eigenweave/stages/checks.hpp>

namespace eigenweave::detail {

/// The first stage of the methods that see only distances. A member `bool standardize` is read if the method has one.
Samples checked_samples(const auto& method, const Input& input, Job& job) {
  check_dimensions(method.dimensions, input.rows(), input.rows() - 1);
  note_unused_labels(input, job);
  if constexpr (requires { requires std::same_as<decltype(method.standardize), bool>; }) {
    if (method.standardize) return Samples::standardized(input, job);
  }
  Samples samples(input, job);
  if (input.kind == InputKind::features && input.metric != Metric::custom) {
    note_dominant_columns(input, column_moments(input.data, job), job);
  }
  return samples;
}

}  // namespace eigenweave::detail
