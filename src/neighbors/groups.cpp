#include <eigenweave/neighbors/groups.hpp>

#include <algorithm>
#include <numeric>

namespace eigenweave::detail {

Groups::Groups(Index count, std::span<const Vertex> keys, std::span<const Vertex> items) : starts(count + 1, 0) {
  for (const Vertex key : keys) {
    if (key >= 0) ++starts[key + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  rows.resize(starts.back());
  Buffer<Index> next = starts;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] >= 0) rows[next[keys[i]]++] = items.empty() ? static_cast<Vertex>(i) : items[i];
  }
}

std::vector<Vertex> Groups::merged(Index first, Index end) const {
  std::vector<Vertex> all(rows.begin() + starts[first], rows.begin() + starts[end]);
  if (end - first > 1) std::ranges::sort(all);
  return all;
}

Index count_of_keys(std::span<const Vertex> keys) {
  return keys.empty() ? 0 : Index{1} + std::max(0, std::ranges::max(keys));
}

}  // namespace eigenweave::detail
