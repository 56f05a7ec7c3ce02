#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <optional>
#include <vector>

#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave::detail {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A search that rounds differently from the deciding distance widens its limit by this factor.
constexpr double tie_margin = 1 + 1e-9;

/// What a search is to find: `count` neighbours of each query, or all within `radius`.
struct Request {
  Index count = 0;
  std::optional<double> radius = {};
  bool within_one_set = false;
  Search search = Search::automatic;
};

/// The order of neighbours, which every search shares.
inline bool is_nearer(const Entry& a, const Entry& b) {
  return a.value != b.value ? a.value < b.value : a.column < b.column;
}

/// The best candidates so far of each query. Different queries may be offered to from different threads.
class Shortlists {
 public:
  Shortlists(Index queries, Index candidates, const Request& request, const Job& job);

  /// No candidate beyond this distance can join.
  double limit(Index query) const { return radius_ ? *radius_ : heaps_(query, 0).value; }

  void offer(Index query, Vertex candidate, double distance) {
    if (distance <= limit(query)) insert(query, {candidate, distance});
  }

  /// How many of a query's `count` nearest so far lie within a distance.
  Index count_within(Index query, double distance) const {
    return std::ranges::count_if(heaps_.row(query), [&](const Entry& entry) { return entry.value <= distance; });
  }

  Neighbors finish();

 private:
  void insert(Index query, Entry entry);

  const Job& job_;
  Index candidates_;
  std::optional<double> radius_;
  Array<Entry> heaps_;  // Farthest first, padded with infinities.
  std::vector<std::vector<Entry>> lists_;
  std::atomic<Index> listed_ = 0;
};

}  // namespace eigenweave::detail
