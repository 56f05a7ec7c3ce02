#pragma once

#include <limits>
#include <optional>
#include <span>

#include <eigenweave/input/data.hpp>

namespace eigenweave {

/// The result of a search. Row i lists query i's neighbours and the distances to them, nearest first. Equal distances
/// go to the lower row.
using Neighbors = CompressedRows<Order::nearest_first>;

/// How neighbours are found. Every exact search gives the same answer, and an approximate one refines until its
/// measured recall is about 0.99.
enum class Search {
  automatic,    ///< Approximate for large dense Euclidean or cosine features where that clearly pays; otherwise exact.
  exact,        ///< The exact search that suits the samples.
  approximate,  ///< As `automatic`, without the condition on size.
  tree,         ///< Forces the exact kd-tree, for dense features.
  blocked       ///< Forces the exact blocked search, for dense features.
};

/// What a search is to find: `count` neighbours of each query, or all within `radius`.
struct Request {
  Index count = 0;                    ///< Neighbours for each query; never more than there are candidates.
  std::optional<double> radius = {};  ///< If set, the greatest distance of a neighbour, in place of `count`.
  bool within_one_set = false;        ///< Whether query i is row i, which is then not its own neighbour.
  Search search = Search::automatic;  ///< Whether the answer must be exact, or come from a certain index.
  /// Empty, or for each query a distance beyond which it wants no neighbour. A search may ignore them.
  std::span<const double> limits = {};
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
