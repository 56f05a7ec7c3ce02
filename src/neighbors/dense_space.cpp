#include <mutex>

#include <eigenweave/core/error.hpp>

#include "neighbors/blocked_search.hpp"
#include "neighbors/dense_rows.hpp"
#include "neighbors/kd_tree.hpp"
#include <eigenweave/neighbors/space.hpp>

namespace eigenweave::detail {
namespace {

constexpr Index widest_for_tree = 24;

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
                     const Job& /*job*/) const override {
    measure_dense_block(metric_, same_class(*this, queries).features_, first_query, features_, first_row, out);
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
    dense_offset_gram(same_class(*this, queries).features_, query, features_, near, out);
  }

 private:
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
