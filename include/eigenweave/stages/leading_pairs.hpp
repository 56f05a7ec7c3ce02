#pragma once

#include <algorithm>
#include <span>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/solve/verification.hpp>

namespace eigenweave {

/// The first `dimensions` of some candidates, with their residuals and the gap to the next.
inline Eigenpairs leading_pairs(const Eigenpairs& all, std::span<const Vertex> candidates, Index dimensions) {
  const std::span<const Vertex> kept = candidates.first(std::min(dimensions, std::ssize(candidates)));
  Eigenpairs pairs{{}, select_columns(all.vectors, kept), {all.diagnostics.strategy, all.diagnostics.iterations}};
  for (const Vertex k : kept) {
    pairs.values.push_back(all.values[k]);
    if (k < std::ssize(all.diagnostics.residuals)) pairs.diagnostics.residuals.push_back(all.diagnostics.residuals[k]);
  }
  if (kept.size() < candidates.size()) {
    pairs.diagnostics.eigengap = relative_gap(pairs.values.back(), all.values[candidates[dimensions]]);
  }
  return pairs;
}

}  // namespace eigenweave
