#pragma once

#include <span>
#include <typeinfo>

#include <eigenweave/neighbors/class_search.hpp>
#include <eigenweave/neighbors/samples.hpp>

namespace eigenweave {

/// Finds neighbours within one set of samples, where a row is never its own neighbour, or from queries to candidates.
/// A count above the number of candidates is clipped. It borrows its arguments.
class Finder {
 public:
  /// Searches within one set: each row is both a query and a candidate.
  Finder(const Samples& samples, Job& job) : queries_(&samples), candidates_(&samples), job_(&job), within_(true) {}
  /// Searches from one set to another. The queries must come from `admit` or `select`, or be features of the same width
  /// and metric.
  Finder(const Samples& queries, const Samples& candidates, Job& job)
      : queries_(&queries), candidates_(&candidates), job_(&job), within_(false) {}

  /// The rows whose neighbours are sought.
  const Samples& queries() const { return *queries_; }
  /// The rows that may be neighbours.
  const Samples& candidates() const { return *candidates_; }
  /// Whether query i is candidate i, and so not its own neighbour.
  bool is_within_one_set() const { return within_; }
  /// The job under which searches run.
  Job& job() const { return *job_; }

  /// The `count` closest candidates of each query, closest first.
  Neighbors nearest(Index count, Search search = Search::automatic) const { return run(request_for(count, search)); }

  /// As nearest(), by an index of your choice, which the candidates build once and keep. They must be features.
  template <NeighborIndex T>
  Neighbors nearest_by(Index count) const {
    return run(request_for(count, Search::automatic), detail::FeatureSpace::by<T>);
  }

  /// Every candidate at most `radius` away.
  Neighbors within(double radius, Search search = Search::automatic) const {
    if (search == Search::approximate) refuse("approximate search finds a number of neighbors, not a radius");
    return run({.radius = radius, .within_one_set = within_, .search = search});
  }

  /// The `count` closest candidates of each query's own class. Classes are numbered from 0, alike on both sides; a
  /// query of a negative class gets no neighbours.
  Neighbors nearest_of_class(Index count, std::span<const Vertex> query_classes,
                             std::span<const Vertex> candidate_classes, Search search = Search::automatic) const {
    return by_class(count, query_classes, candidate_classes, search).of_own_class();
  }

  /// The `count` closest candidates of any class but the query's own. Classes are numbered as for nearest_of_class().
  Neighbors nearest_outside_class(Index count, std::span<const Vertex> query_classes,
                                  std::span<const Vertex> candidate_classes, Search search = Search::automatic) const {
    return by_class(count, query_classes, candidate_classes, search).of_other_classes();
  }

 private:
  Request request_for(Index count, Search search) const {
    const Index available = candidates_->rows() - (within_ ? 1 : 0);
    return {.count = std::min(count, available), .within_one_set = within_, .search = search};
  }

  void check_alike() const {
    const detail::Space& asking = queries_->space();
    const detail::Space& offered = candidates_->space();
    if (typeid(asking) == typeid(offered) && asking.metric() == offered.metric()) return;
    refuse("the queries and the candidates are different kinds of samples; pass the queries through `admit`");
  }

  Neighbors run(const Request& request, detail::IndexSearch index = nullptr) const {
    check_alike();
    if (queries_->rows() == 0 || (!request.radius && request.count <= 0)) {
      return {.cols = candidates_->rows(), .starts = Buffer<Index>(queries_->rows() + 1, 0)};
    }
    return index != nullptr ? candidates_->space().search_by(index, queries_->space(), request, *job_)
                            : candidates_->space().search(queries_->space(), request, *job_);
  }

  detail::ClassSearch by_class(Index count, std::span<const Vertex> query_classes,
                               std::span<const Vertex> candidate_classes, Search search) const {
    check_alike();
    if (!candidates_->has_all_distances()) {
      refuse("a search by class needs every distance, and a given graph has only those along its edges");
    }
    if (count < 1) refuse("neighbors is ", count, "; it must be at least 1");
    if (std::ssize(query_classes) != queries_->rows() || std::ssize(candidate_classes) != candidates_->rows()) {
      refuse("there are ", query_classes.size(), " and ", candidate_classes.size(), " classes for ", queries_->rows(),
             " and ", candidates_->rows(), " rows; give one class a row");
    }
    return {{queries_->space(), query_classes},
            {candidates_->space(), candidate_classes},
            {.count = std::min(count, candidates_->rows()), .within_one_set = within_, .search = search},
            *job_};
  }

  const Samples* queries_;
  const Samples* candidates_;
  Job* job_;
  bool within_;
};

}  // namespace eigenweave
