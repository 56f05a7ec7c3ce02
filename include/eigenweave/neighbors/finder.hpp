#pragma once

#include <span>

#include <eigenweave/neighbors/samples.hpp>

namespace eigenweave {

/// Row i lists query i's neighbours and the distances to them, nearest first. Equal distances go to the lower row.
using Neighbors = CompressedRows<Order::nearest_first>;

/// `automatic` is exact unless that would take minutes. `tree` and `blocked` force one exact search of dense features;
/// every exact search gives the same answer. `approximate` refines until its measured recall is at least 0.98.
enum class Search { automatic, exact, approximate, tree, blocked };

/// Finds neighbours within one set of samples, where a row is never its own neighbour, or from queries to candidates.
/// A count above the number of candidates is clipped. It borrows its arguments.
class Finder {
 public:
  Finder(const Samples& samples, Job& job) : queries_(&samples), candidates_(&samples), job_(&job), within_(true) {}
  /// The queries must come from `admit` or `select`, or be features of the same width and metric.
  Finder(const Samples& queries, const Samples& candidates, Job& job)
      : queries_(&queries), candidates_(&candidates), job_(&job), within_(false) {}

  const Samples& queries() const { return *queries_; }
  const Samples& candidates() const { return *candidates_; }
  bool is_within_one_set() const { return within_; }
  Job& job() const { return *job_; }

  Neighbors nearest(Index count, Search search = Search::automatic) const;
  /// Every candidate at most `radius` away.
  Neighbors within(double radius, Search search = Search::automatic) const;

  /// The nearest of the query's own class. Classes are numbered from 0, alike on both sides; a query of a negative
  /// class gets no neighbours.
  Neighbors nearest_of_class(Index count, std::span<const Vertex> query_classes,
                             std::span<const Vertex> candidate_classes) const;
  /// The nearest of all other classes.
  Neighbors nearest_outside_class(Index count, std::span<const Vertex> query_classes,
                                  std::span<const Vertex> candidate_classes) const;

 private:
  const Samples* queries_;
  const Samples* candidates_;
  Job* job_;
  bool within_;
};

}  // namespace eigenweave
