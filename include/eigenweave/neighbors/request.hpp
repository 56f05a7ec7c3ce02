#pragma once

#include <limits>
#include <optional>

#include <eigenweave/input/data.hpp>

namespace eigenweave {

/// Row i lists query i's neighbours and the distances to them, nearest first. Equal distances go to the lower row.
using Neighbors = CompressedRows<Order::nearest_first>;

/// `automatic` is approximate for large dense Euclidean or cosine features where that clearly pays, and otherwise
/// exact. `approximate` drops the condition on size. Either refines until its measured recall is about 0.99. `tree` and
/// `blocked` force one exact search of dense features; every exact search gives the same answer.
enum class Search { automatic, exact, approximate, tree, blocked };

/// What a search is to find: `count` neighbours of each query, or all within `radius`.
struct Request {
  Index count = 0;  ///< Never more than there are candidates.
  std::optional<double> radius = {};
  bool within_one_set = false;  ///< Query i is then row i, which is not its own neighbour.
  Search search = Search::automatic;
};

namespace detail {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A search that rounds differently from the deciding distance widens its limit by this factor.
constexpr double tie_margin = 1 + 1e-9;

/// The order of neighbours, which every search shares.
inline bool is_nearer(const Entry& a, const Entry& b) {
  return a.value != b.value ? a.value < b.value : a.column < b.column;
}

}  // namespace detail
}  // namespace eigenweave
