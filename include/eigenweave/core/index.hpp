#pragma once

#include <cstddef>
#include <cstdint>

namespace eigenweave {

/// A size or position. It is 64-bit, because n squared and edge counts pass 2^31.
using Index = std::ptrdiff_t;

/// A row or column number where many are stored. Input is limited to 2^31 - 1 rows and columns.
using Vertex = std::int32_t;

/// How many groups of `size` hold `count` items.
constexpr Index groups_of(Index size, Index count) { return (count + size - 1) / size; }

}  // namespace eigenweave
