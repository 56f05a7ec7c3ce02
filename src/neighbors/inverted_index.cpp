#include <eigenweave/neighbors/exact_indexes.hpp>
#include <eigenweave/neighbors/shortlists.hpp>

#include "neighbors/sparse_rows.hpp"

namespace eigenweave {
namespace {

double kth_smallest(std::span<const double> values, Index count, std::vector<double>& heap) {
  heap.resize(count);
  std::partial_sort_copy(values.begin(), values.end(), heap.begin(), heap.end());
  return heap.back();
}

}  // namespace

InvertedIndex::InvertedIndex(const IndexedRows& rows, const Job& job) {
  const SparseView* matrix = rows.data.sparse();
  if (matrix == nullptr) refuse("a search by inverted lists needs sparse features");
  job.require_memory(28 * static_cast<double>(matrix->entries()), "the inverted index", "use fewer rows");
  postings_ = std::make_shared<detail::Postings>(*matrix, 0, matrix->rows(),
                                                 detail::SparseRuler::suited_to(*matrix, rows.metric));
}

Neighbors InvertedIndex::search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
  job.chose("search", "inverted index");
  const SparseView& asking = *queries.sparse();
  const SparseView& offered = *rows.data.sparse();
  const detail::SparseRuler ruler = postings_->ruler.with(detail::SparseRuler::suited_to(asking, rows.metric));
  Shortlists lists(asking.rows(), offered.rows(), request, job);
  job.tracked_for(asking.rows(), 16, [&](Range range) {
    Buffer<double> estimates(offered.rows());
    std::vector<double> smallest;
    for (Index query = range.begin; query < range.end; ++query) {
      const double own = postings_->costs_from(asking, query, estimates);
      if (request.within_one_set) estimates[query] = detail::infinity;
      // The estimates pick the few rows that are worth a merge.
      double limit =
          request.radius ? postings_->ruler.cost_of(*request.radius) : kth_smallest(estimates, request.count, smallest);
      limit += 1e-11 * (limit + own);
      for (Vertex row = 0; row < std::ssize(estimates); ++row) {
        if (estimates[row] > limit || (request.within_one_set && row == query)) continue;
        lists.offer(query, row, ruler.distance(asking, query, offered, row));
      }
    }
  });
  return lists.finish();
}

}  // namespace eigenweave
