#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/neighbors/feature_space.hpp>
#include <eigenweave/neighbors/shortlists.hpp>

namespace eigenweave::detail {
namespace {

class SparseSpace final : public FeatureSpace {
 public:
  SparseSpace(Data features, Metric metric) : FeatureSpace({std::move(features), metric}) {
    double largest = 0;
    for (const double value : matrix().values) largest = std::max(largest, std::abs(value));
    factor_ = normalizing_factor(largest);
  }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, matrix().cols, job);
    return make_sparse_space(to_sparse(queries.data, job), metric());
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

  SpacePtr kept(bool /*with_pairs*/, const Job& /*job*/) const override { return make_sparse_space(data(), metric()); }

  double distance(const Space& queries, Index query, Index row) const override {
    const SparseSpace& other = same_class(*this, queries);
    const Sparse& a = other.matrix();
    const Sparse& b = matrix();
    const double factor = std::min(factor_, other.factor_);
    double sum = 0;
    Index i = a.starts[query];
    Index j = b.starts[row];
    while (i < a.starts[query + 1] && j < b.starts[row + 1]) {
      const bool from_a = a.columns[i] <= b.columns[j];
      const bool from_b = b.columns[j] <= a.columns[i];
      sum += cost(((from_a ? a.values[i] : 0) - (from_b ? b.values[j] : 0)) * factor);
      i += from_a ? 1 : 0;
      j += from_b ? 1 : 0;
    }
    for (; i < a.starts[query + 1]; ++i) sum += cost(a.values[i] * factor);
    for (; j < b.starts[row + 1]; ++j) sum += cost(b.values[j] * factor);
    return length_of(sum) / factor;
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& /*job*/) const override {
    const SparseSpace& other = same_class(*this, queries);
    const Postings postings(*this, first_row, out.cols, std::min(factor_, other.factor_));
    for (Index i = 0; i < out.rows; ++i) {
      const double own = postings.costs_from(other.matrix(), first_query + i, out.row(i));
      for (Index j = 0; j < out.cols; ++j) {
        const bool cancelled = out(i, j) <= 1e-4 * (own + postings.costs[j]);
        out(i, j) =
            cancelled ? distance(queries, first_query + i, first_row + j) : length_of(out(i, j)) / postings.factor;
      }
    }
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    job.chose("search", "inverted index");
    const SparseSpace& other = same_class(*this, queries);
    const Postings postings(*this, 0, rows(), std::min(factor_, other.factor_));
    Shortlists lists(queries.rows(), rows(), request, job);
    job.tracked_for(queries.rows(), 16, [&](Range range) {
      std::vector<double> estimates(rows());
      std::vector<double> smallest;
      for (Index query = range.begin; query < range.end; ++query) {
        const double own = postings.costs_from(other.matrix(), query, estimates);
        if (request.within_one_set) estimates[query] = infinity;
        // The estimates pick the few rows that are worth a merge.
        double limit =
            request.radius ? cost(*request.radius * postings.factor) : kth_smallest(estimates, request.count, smallest);
        limit += 1e-11 * (limit + own);
        for (Index row = 0; row < rows(); ++row) {
          if (estimates[row] > limit || (request.within_one_set && row == query)) continue;
          lists.offer(query, static_cast<Vertex>(row), distance(queries, query, row));
        }
      }
    });
    return lists.finish();
  }

 private:
  // Some rows by column. A pair's cost is that of the two rows alone, corrected in the columns that they share.
  struct Postings {
    Postings(const SparseSpace& owner, Index first, Index count, double scale)
        : space(owner), factor(scale), costs(count) {
      const Sparse& all = owner.matrix();
      for (Index at = all.starts[first]; at < all.starts[first + count]; ++at) used.push_back(all.columns[at]);
      std::ranges::sort(used);
      used.erase(std::unique(used.begin(), used.end()), used.end());
      Sparse scaled{.cols = std::ssize(used)};
      for (Index i = 0; i < count; ++i) {
        for (Index at = all.starts[first + i]; at < all.starts[first + i + 1]; ++at) {
          scaled.append(static_cast<Vertex>(std::ranges::lower_bound(used, all.columns[at]) - used.begin()),
                        all.values[at] * factor);
          costs[i] += space.cost(scaled.values.back());
        }
        scaled.end_row();
      }
      by_column = transposed(scaled);
    }

    // Returns the query's own cost.
    double costs_from(const Sparse& queries, Index query, std::span<double> out) const {
      double own = 0;
      for (const double value : queries.values_of(query)) own += space.cost(value * factor);
      std::ranges::transform(costs, out.begin(), [own](double alone) { return alone + own; });
      for (Index at = queries.starts[query]; at < queries.starts[query + 1]; ++at) {
        const auto place = std::ranges::lower_bound(used, queries.columns[at]);
        if (place == used.end() || *place != queries.columns[at]) continue;
        const double a = queries.values[at] * factor;
        const std::span<const Vertex> sharing = by_column.columns_of(place - used.begin());
        const double* b = by_column.values_of(place - used.begin()).data();
        if (space.metric() == Metric::euclidean) {
          for (const Vertex row : sharing) out[row] -= 2 * a * *b++;
        } else {
          for (std::size_t i = 0; i < sharing.size(); ++i)
            out[sharing[i]] += std::abs(a - b[i]) - std::abs(a) - std::abs(b[i]);
        }
      }
      return own;
    }

    const SparseSpace& space;
    double factor;
    std::vector<double> costs;
    std::vector<Vertex> used;  // The columns that occur, so that hashed features cost nothing for their width.
    Sparse by_column;
  };

  static double kth_smallest(std::span<const double> values, Index count, std::vector<double>& heap) {
    heap.resize(count);
    std::partial_sort_copy(values.begin(), values.end(), heap.begin(), heap.end());
    return heap.back();
  }

  const Sparse& matrix() const { return *data().sparse(); }
  double cost(double difference) const {
    return metric() == Metric::euclidean ? difference * difference : std::abs(difference);
  }
  double length_of(double sum) const { return metric() == Metric::euclidean ? std::sqrt(sum) : sum; }

  double factor_;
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
