#include <eigenweave/neighbors/finder.hpp>

#include <numeric>
#include <typeinfo>

#include <eigenweave/core/error.hpp>

#include <eigenweave/neighbors/space.hpp>

namespace eigenweave {
namespace {

Neighbors no_neighbors(Index queries, Index candidates) {
  return {.cols = candidates, .starts = Buffer<Index>(queries + 1, 0)};
}

Neighbors run(const Finder& find, const detail::Request& request) {
  const detail::Space& queries = find.queries().space();
  const detail::Space& candidates = find.candidates().space();
  if (typeid(queries) != typeid(candidates) || queries.metric() != candidates.metric()) {
    refuse("the queries and the candidates are different kinds of samples; pass the queries through `admit`");
  }
  if (queries.rows() == 0 || (!request.radius && request.count <= 0)) {
    return no_neighbors(queries.rows(), candidates.rows());
  }
  return candidates.search(queries, request, find.job());
}

// The rows of each class, ascending, as the rows of a sparse matrix.
Sparse members_by_class(std::span<const Vertex> classes, Index class_count) {
  Sparse class_of_row{.cols = class_count};
  for (const Vertex label : classes) {
    if (label >= 0) class_of_row.append(label, 1);
    class_of_row.end_row();
  }
  return transposed(class_of_row);
}

std::vector<Vertex> members_of(const Sparse& members, Index first_class, Index end_class) {
  std::vector<Vertex> rows(members.columns.begin() + members.starts[first_class],
                           members.columns.begin() + members.starts[end_class]);
  std::ranges::sort(rows);
  return rows;
}

// Class-aware searches as plain searches between subsets, so that they work, and are fast, for every kind of input.
class ClassSearch {
 public:
  ClassSearch(const Finder& find, Index count, std::span<const Vertex> query_classes,
              std::span<const Vertex> candidate_classes)
      : find_(find),
        count_(std::clamp<Index>(count, 1, find.candidates().rows())),
        lists_(find.queries().rows(), find.candidates().rows(), {.count = count_}, find.job()) {
    if (count < 1) refuse("neighbors is ", count, "; it must be at least 1");
    if (std::ssize(query_classes) != find.queries().rows() ||
        std::ssize(candidate_classes) != find.candidates().rows()) {
      refuse("there are ", query_classes.size(), " and ", candidate_classes.size(), " classes for ",
             find.queries().rows(), " and ", find.candidates().rows(), " rows; give one class a row");
    }
    const Index classes = 1 + std::max({std::ranges::max(query_classes), std::ranges::max(candidate_classes), 0});
    queries_ = members_by_class(query_classes, classes);
    candidates_ = members_by_class(candidate_classes, classes);
  }

  Neighbors of_own_class() {
    for (Index label = 0; label < queries_.rows(); ++label) search(label, label + 1, label, label + 1);
    return lists_.finish();
  }

  Neighbors of_other_classes() {
    search_across(0, queries_.rows());
    return lists_.finish();
  }

 private:
  // Every pair of different classes is split by exactly one halving. Halving by rows keeps a large class out of most.
  void search_across(Index first, Index end) {
    if (end - first < 2 || queries_.starts[first] == queries_.starts[end]) return;
    const auto& starts = candidates_.starts;
    const Index middle = std::lower_bound(starts.begin() + first + 1, starts.begin() + end - 1,
                                          std::midpoint(starts[first], starts[end])) -
                         starts.begin();
    search(first, middle, middle, end);
    search(middle, end, first, middle);
    search_across(first, middle);
    search_across(middle, end);
  }

  void search(Index first_query_class, Index end_query_class, Index first_class, Index end_class) {
    const std::vector<Vertex> asking = members_of(queries_, first_query_class, end_query_class);
    if (asking.empty()) return;
    const std::vector<Vertex> offered = members_of(candidates_, first_class, end_class);
    if (offered.empty()) return;
    Job job = find_.job().aside();
    const bool may_meet_itself = find_.is_within_one_set() && first_query_class == first_class;
    const Samples queries = find_.queries().select(asking, job);
    const Samples candidates = find_.candidates().select(offered, job);
    const Neighbors found = Finder(queries, candidates, job).nearest(count_ + (may_meet_itself ? 1 : 0), Search::exact);
    for (Index i = 0; i < found.rows(); ++i) {
      for (Index at = found.starts[i]; at < found.starts[i + 1]; ++at) {
        const Vertex row = offered[found.columns[at]];
        if (!may_meet_itself || row != asking[i]) lists_.offer(asking[i], row, found.values[at]);
      }
    }
  }

  const Finder& find_;
  Index count_;
  detail::Shortlists lists_;
  Sparse queries_;
  Sparse candidates_;
};

void require_all_distances(const Finder& find) {
  if (find.candidates().has_all_distances()) return;
  refuse("a search by class needs every distance, and a given graph has only those along its edges");
}

}  // namespace

Neighbors Finder::nearest(Index count, Search search) const {
  const Index available = candidates_->rows() - (within_ ? 1 : 0);
  return run(*this, {.count = std::min(count, available), .within_one_set = within_, .search = search});
}

Neighbors Finder::within(double radius, Search search) const {
  if (search == Search::approximate) refuse("approximate search finds a number of neighbors, not a radius");
  return run(*this, {.radius = radius, .within_one_set = within_, .search = search});
}

Neighbors Finder::nearest_of_class(Index count, std::span<const Vertex> query_classes,
                                   std::span<const Vertex> candidate_classes) const {
  require_all_distances(*this);
  return ClassSearch(*this, count, query_classes, candidate_classes).of_own_class();
}

Neighbors Finder::nearest_outside_class(Index count, std::span<const Vertex> query_classes,
                                        std::span<const Vertex> candidate_classes) const {
  require_all_distances(*this);
  return ClassSearch(*this, count, query_classes, candidate_classes).of_other_classes();
}

}  // namespace eigenweave
