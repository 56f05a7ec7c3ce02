#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/random.hpp>
#include <eigenweave/core/rows.hpp>

namespace eigenweave {

/// `count` seeded rows, spread evenly over the order of `keys`, so that the order of the rows does not matter.
inline std::vector<Vertex> fair_sample(std::span<const double> keys, Index count, Random random) {
  const Index size = std::ssize(keys);
  if (count >= size) return all_rows(size);
  const std::vector<Vertex> ranked = least_first(keys, size);
  std::vector<Vertex> chosen(count);
  for (Index i = 0; i < count; ++i) {
    const Index first = i * size / count;
    chosen[i] = ranked[first + random.below((i + 1) * size / count - first)];
  }
  return chosen;
}

}  // namespace eigenweave
