#include <eigenweave/neighbors/exact_indexes.hpp>
#include <eigenweave/neighbors/feature_space.hpp>

#include "neighbors/sparse_rows.hpp"

namespace eigenweave::detail {
namespace {

class SparseSpace final : public FeatureSpace {
 public:
  SparseSpace(Data rows, Metric metric, const Indexes& built = {})
      : FeatureSpace({std::move(rows), metric}, built), ruler_(SparseRuler::suited_to(matrix(), metric)) {}

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, matrix().cols, job);
    const Data sparse = to_sparse(queries.data, job);
    // One factor keeps a batch's squares in range, so such a row would leave the others no digits.
    if (metric() != Metric::cosine &&
        SparseRuler::suited_to(*sparse.sparse(), metric()).factor < 1e-100 * ruler_.factor &&
        sparse.sparse()->entries() > 0) {
      refuse("a new sample is over 1e100 times as large as the training data; give the samples in its units");
    }
    return make_sparse_space(sparse, metric());
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    return make_sparse_space(data().select(chosen, job), metric());
  }

  std::vector<Vertex> first_copies(const Job& job) const override {
    const auto hash = [&](Index row) {
      std::vector<double> nonzeros;
      for (Index at = matrix().starts[row]; at < matrix().starts[row + 1]; ++at) {
        if (matrix().values[at] != 0)
          nonzeros.insert(nonzeros.end(), {matrix().values[at], 1.0 * matrix().columns[at]});
      }
      return hash_of(nonzeros);
    };
    return first_alike(
        rows(), hash, [&](Index i, Index j) { return distance(*this, i, j) == 0; }, job);
  }

  SpacePtr kept(bool /*with_pairs*/, const Job& job) const override {
    return std::make_shared<SparseSpace>(data().owned(job), metric(), indexes());
  }

  double distance(const Space& queries, Index query, Index row) const override {
    const SparseSpace& other = same_class(*this, queries);
    return ruler_.with(other.ruler_).distance(other.matrix(), query, matrix(), row);
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& /*job*/) const override {
    const SparseSpace& other = same_class(*this, queries);
    const Postings postings(matrix(), first_row, out.cols, ruler_.with(other.ruler_));
    for (Index i = 0; i < out.rows; ++i) {
      const double own = postings.costs_from(other.matrix(), first_query + i, out.row(i));
      for (Index j = 0; j < out.cols; ++j) {
        const bool cancelled = out(i, j) <= 1e-4 * (own + postings.costs[j]);
        out(i, j) =
            cancelled ? distance(queries, first_query + i, first_row + j) : postings.ruler.distance_of(out(i, j));
      }
    }
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    return search_by(by<InvertedIndex>, queries, request, job);
  }

 private:
  const SparseView& matrix() const { return *data().sparse(); }

  SparseRuler ruler_;
};

}  // namespace

Data to_sparse(const Data& matrix, const Job& job) {
  if (matrix.sparse() != nullptr) return matrix;
  return matrix.visit_dense([&](auto view) {
    return build_rows(view.rows, view.cols, job, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
      for (Vertex column = 0; column < view.cols; ++column) {
        if (view(row, column) != 0) entries.push_back({column, view(row, column)});
      }
    });
  });
}

SpacePtr make_sparse_space(const Data& features, Metric metric) {
  return std::make_shared<SparseSpace>(features, metric);
}

}  // namespace eigenweave::detail
