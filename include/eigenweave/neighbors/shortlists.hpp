#pragma once

#include <atomic>
#include <span>
#include <vector>

#include <eigenweave/neighbors/request.hpp>

namespace eigenweave {

/// The best candidates so far of each query. Any thread may offer to any query, and the order of the offers does not
/// matter.
class Shortlists {
 public:
  /// Starts an empty list for each query. It borrows the job.
  Shortlists(Index queries, Index candidates, const Request& request, const Job& job);

  /// Closes each list to candidates beyond its limit, if there are limits. It must come before any offer.
  void start_within(std::span<const double> limits);

  /// The count or the radius that the lists are to meet.
  const Request& request() const { return request_; }

  /// The distance beyond which no candidate can still join a query's list.
  double limit(Index query) const { return gates_[query].limit.load(std::memory_order_relaxed); }

  /// Whether the list is full of the query's copies, all before this candidate.
  bool is_closed_to(Index query, Vertex candidate) const {
    return gates_[query].limit == 0 && gates_[query].last < candidate;
  }

  /// Lists a candidate if it is near enough. A pair may be offered again at the same distance, except under a radius.
  void offer(Index query, Vertex candidate, double distance) {
    if (distance <= limit(query)) insert(query, {candidate, distance});
  }

  /// The distance to a candidate that is among the query's `count` nearest so far.
  std::optional<double> listed(Index query, Vertex candidate);

  /// Says that an offer to this query may soon come.
  void expect(Index query) const;

  /// Offers what a search between some of the queries and some of the candidates found.
  void offer(const Neighbors& found, std::span<const Vertex> queries, std::span<const Vertex> candidates);

  /// The distances to a query's `count` nearest so far, ascending. Empty places are at the first limit.
  std::span<const double> distances(Index query) const { return nearest_.values_of(query); }

  /// Gives each query's neighbours, nearest first. The lists cannot be used afterwards.
  Neighbors finish();

 private:
  struct Gate {
    std::atomic<double> limit;
    std::atomic<Vertex> last = std::numeric_limits<Vertex>::max();  // The candidate at the limit.
    std::atomic_flag held;
  };
  class Turn;

  void insert(Index query, Entry entry);
  void append(Index query, Entry entry);

  const Job& job_;
  Request request_;
  Buffer<Gate> gates_;
  Neighbors nearest_;
  std::vector<std::vector<Entry>> within_radius_;
  std::atomic<Index> listed_ = 0;
};

}  // namespace eigenweave
