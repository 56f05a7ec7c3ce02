#pragma once

#include <span>
#include <vector>

#include <eigenweave/core/buffer.hpp>
#include <eigenweave/core/index.hpp>

namespace eigenweave::detail {

/// Rows sorted by a key, such as their class or their cell. Within a group they keep their order.
struct Groups {
  Buffer<Index> starts;
  Buffer<Vertex> rows;

  /// keys[i], which is below `count`, belongs to items[i], or to i if there are no items. A negative key has no group.
  Groups(Index count, std::span<const Vertex> keys, std::span<const Vertex> items = {});

  Index count() const { return std::ssize(starts) - 1; }
  std::span<const Vertex> operator[](Index group) const {
    return std::span(rows).subspan(starts[group], starts[group + 1] - starts[group]);
  }
  /// The rows of the groups from `first` to before `end`, ascending.
  std::vector<Vertex> merged(Index first, Index end) const;
};

/// One more than the largest key.
Index count_of_keys(std::span<const Vertex> keys);

}  // namespace eigenweave::detail
