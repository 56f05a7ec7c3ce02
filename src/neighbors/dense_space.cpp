#include <mutex>

#include <eigenweave/core/dense_algebra.hpp>
#include <eigenweave/core/error.hpp>

#include "kernels/products.hpp"
#include "neighbors/blocked_search.hpp"
#include "neighbors/dense_rows.hpp"
#include "neighbors/kd_tree.hpp"
#include "neighbors/space.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index widest_for_tree = 24;
constexpr Index narrowest_for_products = 9;

// Built on first use and then shared, so that a model's later transforms are quick.
template <class T>
class Lazy {
 public:
  const T& get(FunctionRef<std::shared_ptr<const T>()> build) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_ = build();
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const T> value_;
};

// Subtracts `origin` from each row, and returns the largest magnitude left.
double subtract(std::span<const double> origin, Array<double>& rows) {
  std::vector<double> largest(origin.size(), 0);
  for (Index i = 0; i < rows.rows(); ++i) {
    double* row = rows.row(i).data();
    for (std::size_t j = 0; j < origin.size(); ++j) {
      row[j] -= origin[j];
      largest[j] = std::max(largest[j], std::abs(row[j]));
    }
  }
  return std::ranges::max(largest);
}

// Returns the rows' squared norms.
std::vector<double> scale(double factor, Array<double>& rows) {
  for (double& entry : rows.values()) entry *= factor;
  std::vector<double> norms(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) norms[i] = kernels::dot(rows.row(i).data(), rows.row(i).data(), rows.cols());
  return norms;
}

class DenseSpace final : public Space {
 public:
  DenseSpace(Data features, Metric metric) : features_(std::move(features)), metric_(metric) {}

  Index rows() const override { return features_.rows(); }
  Metric metric() const override { return metric_; }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, features_.cols(), job);
    if (queries.data.sparse() == nullptr) return make_dense_space(queries.data, metric_, job);
    job.require_memory(sizeof(double) * static_cast<double>(queries.rows() * features_.cols()),
                       "making the new samples dense, like the training ones,", "transform fewer rows at a time");
    return make_dense_space(to_dense(*queries.data.sparse()), metric_, job);
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    return make_dense_space(features_.select(chosen, job), metric_, job);
  }

  std::vector<Vertex> first_copies(const Job& job) const override {
    return features_.visit_dense([&](auto view) {
      return first_alike(
          view.rows, [&](Index i) { return hash_of(view.row(i)); },
          [&](Index i, Index j) { return std::ranges::equal(view.row(i), view.row(j)); }, job);
    });
  }

  SpacePtr kept(bool /*with_pairs*/, const Job& job) const override {
    return make_dense_space(features_.owned(job), metric_, job);
  }

  void save(Archive& archive) const override { save_features(archive, features_, metric_); }

  double distance(const Space& queries, Index query, Index row) const override {
    return dense_distance(metric_, same_class(*this, queries).features_, query, features_, row);
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& job) const override {
    const bool few = features_.cols() < narrowest_for_products;
    if (!few && (metric_ != Metric::euclidean || out.rows < 4)) {
      return Space::measure_block(queries, first_query, first_row, out, job);
    }
    Array<double> left(out.rows, features_.cols());
    Array<double> right(out.cols, features_.cols());
    same_class(*this, queries).features_.read_rows(first_query, left);
    features_.read_rows(first_row, right);
    if (few) return measure_by_columns(left, right, out);

    const std::vector<double> origin(right.row(0).begin(), right.row(0).end());
    const double factor = normalizing_factor(std::max(subtract(origin, left), subtract(origin, right)));
    const std::vector<double> left_norms = scale(factor, left);
    const std::vector<double> right_norms = scale(factor, right);
    for (Index i = 0; i < out.rows; ++i) {
      std::ranges::transform(right_norms, out.row(i).begin(), [&](double norm) { return norm + left_norms[i]; });
    }
    multiply_add(-2.0, left, right.view().transposed(), out, job);
    for (Index i = 0; i < out.rows; ++i) {
      for (Index j = 0; j < out.cols; ++j) {
        const bool cancelled = out(i, j) <= 1e-4 * (left_norms[i] + right_norms[j]) + 1e-280;
        out(i, j) = cancelled ? distance(queries, first_query + i, first_row + j) : std::sqrt(out(i, j)) / factor;
      }
    }
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    const Data& asking = same_class(*this, queries).features_;
    if (asking.cols() != features_.cols()) {
      refuse("the queries have ", asking.cols(), " columns, and the candidates ", features_.cols());
    }
    const auto tree = [&]() -> const KdTree& {
      return tree_.get([&] { return make_kd_tree(features_, metric_, job); });
    };
    const bool forced = request.search == Search::tree || request.search == Search::blocked;
    if (!forced && asking.rows() * rows() <= 2000) return Space::search(queries, request, job);
    if (request.search == Search::tree ||
        (!forced && features_.cols() <= widest_for_tree && (features_.cols() <= 4 || tree().beats_scanning()))) {
      return tree().search(asking, request, job);
    }
    if (metric_ != Metric::euclidean) return Space::search(queries, request, job);
    return blocks_.get([&] { return std::make_shared<const BlockedSearch>(features_, job); })
        .search(asking, request, job);
  }

  void offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const override {
    if (metric_ != Metric::euclidean) return Space::offset_gram(queries, query, near, out);
    Array<double> offsets(out.rows, features_.cols());
    Array<double> origin(1, features_.cols());
    same_class(*this, queries).features_.read_rows(query, origin);
    for (Index i = 0; i < out.rows; ++i) features_.read_rows(near[i], offsets.view().middle_rows(i, 1));
    const std::vector<double> norms = scale(normalizing_factor(subtract(origin.values(), offsets)), offsets);
    for (Index i = 0; i < out.rows; ++i) {
      out(i, i) = norms[i];
      for (Index j = 0; j < i; ++j)
        out(i, j) = out(j, i) = kernels::dot(&offsets(i, 0), &offsets(j, 0), offsets.cols());
    }
  }

 private:
  // With few columns, the loop that vectorises runs across the rows.
  void measure_by_columns(const Array<double>& left, const Array<double>& right, View<double> out) const {
    const Array<double> columns(right.view().transposed());
    Array<double> spread = right;
    Array<double> offsets = left;
    const double factor = normalizing_factor(std::max(subtract(right.row(0), spread), subtract(right.row(0), offsets)));
    for (Index i = 0; i < out.rows; ++i) {
      const std::span<double> sums = out.row(i);
      std::ranges::fill(sums, 0);
      for (Index k = 0; k < columns.rows(); ++k) {
        const double own = left(i, k);
        const double* others = columns.row(k).data();
        if (metric_ == Metric::manhattan) {
          for (Index j = 0; j < out.cols; ++j) sums[j] += std::abs(own - others[j]);
        } else {
          for (Index j = 0; j < out.cols; ++j) sums[j] += ((own - others[j]) * factor) * ((own - others[j]) * factor);
        }
      }
      if (metric_ == Metric::manhattan) continue;
      for (double& sum : sums) sum = std::sqrt(sum) * (1 / factor);
    }
  }

  Data features_;
  Metric metric_;
  Lazy<KdTree> tree_;
  Lazy<BlockedSearch> blocks_;
};

}  // namespace

SpacePtr make_dense_space(const Data& features, Metric metric, const Job& job) {
  return std::make_shared<DenseSpace>(features.with_contiguous_rows(job), metric);
}

}  // namespace eigenweave::detail
