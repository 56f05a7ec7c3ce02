#pragma once

#include <algorithm>
#include <span>

#include <eigenweave/core/rows.hpp>
#include <eigenweave/solve/verification.hpp>

namespace eigenweave {

/// The first `dimensions` of some candidates, with their residuals and the gap to the next. The values go on for
/// `spares` more.
inline Eigenpairs leading_pairs(const Eigenpairs& all, std::span<const Vertex> candidates, Index dimensions,
                                Index spares = 0) {
  const std::span<const Vertex> kept = candidates.first(std::min(dimensions, std::ssize(candidates)));
  Eigenpairs pairs{
      {}, select_columns(all.vectors, kept), {all.diagnostics.strategy, all.diagnostics.iterations}, all.end};
  for (const Vertex k : kept) {
    pairs.values.push_back(all.values[k]);
    if (k < std::ssize(all.diagnostics.residuals)) pairs.diagnostics.residuals.push_back(all.diagnostics.residuals[k]);
  }
  if (kept.size() < candidates.size()) {
    pairs.diagnostics.eigengap = relative_gap(pairs.values.back(), all.values[candidates[dimensions]]);
  }
  for (const Vertex k :
       candidates.subspan(kept.size(), std::min<std::size_t>(spares, candidates.size() - kept.size()))) {
    pairs.values.push_back(all.values[k]);
  }
  return pairs;
}

/// Drops the vectors after the last axis. Their values stay, for the report's spectrum.
inline Eigenpairs without_spare_vectors(Eigenpairs pairs, Index dimensions) {
  const Index found = pairs.vectors.cols();
  return found > dimensions ? leading_pairs(pairs, all_rows(found), dimensions, found) : std::move(pairs);
}

}  // namespace eigenweave
