#pragma once

#include <algorithm>
#include <vector>

#include <eigenweave/core/rows.hpp>

namespace eigenweave {

/// Union-find. A set is known by its first member.
class DisjointSets {
 public:
  /// Puts each of 0 to size - 1 in a set of its own.
  explicit DisjointSets(Index size) : parent_(all_rows(size)) {}

  /// The lowest member of the set that holds `member`.
  Vertex first_of(Vertex member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  /// Merges the sets of two members, and returns whether they were apart.
  bool join(Vertex a, Vertex b) {
    a = first_of(a);
    b = first_of(b);
    parent_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<Vertex> parent_;
};

}  // namespace eigenweave
