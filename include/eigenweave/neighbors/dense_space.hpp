#pragma once

#include <atomic>

#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/cell_index.hpp>
#include <eigenweave/neighbors/feature_space.hpp>

namespace eigenweave::detail {

/// Dense features, and the choice among their searches.
class DenseSpace final : public FeatureSpace {
 public:
  /// Cells among the indexes, which come from a fit, then answer even a single query.
  DenseSpace(const Data& rows, Metric metric, const Job& job, const Indexes& built = {})
      : FeatureSpace({rows.with_contiguous_rows(job), metric}, built), fitted_cells_(built.find<CellIndex>()) {}

  /// A model of an exact search has no cells, and nor has one from before there were any.
  static SpacePtr restore(const IndexedRows& rows, const Archive& archive) {
    const Indexes saved;
    const Archive cells = archive.part("cells");
    if (!cells.entries().empty()) saved.get<CellIndex>(rows, cells);
    return std::make_shared<DenseSpace>(rows.data, rows.metric, Job(), saved);
  }

  void save(Archive& archive) const override {
    FeatureSpace::save(archive);
    if (!has_fitted_cells()) return;
    Archive cells;
    fitted_cells_->save(cells);
    archive.put_part("cells", cells);
  }

  SpacePtr kept(bool /*with_pairs*/, const Job& job) const override {
    return std::make_shared<DenseSpace>(data().owned(job), metric(), job, indexes());
  }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, data().cols(), job);
    if (queries.data.sparse() == nullptr) return std::make_shared<DenseSpace>(queries.data, metric(), job);
    job.require_memory(sizeof(double) * static_cast<double>(queries.rows() * data().cols()),
                       "making the new samples dense, like the training ones,", "transform fewer rows at a time");
    return std::make_shared<DenseSpace>(to_dense(*queries.data.sparse()), metric(), job);
  }

  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    return std::make_shared<DenseSpace>(data().select(chosen, job), metric(), job);
  }

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    const Data& asking = data_of(queries);
    if (may_approximate(asking, request, job) && index<CellIndex>(job).pays()) {
      if (auto found = index<CellIndex>(job).approximate(data(), asking, request, job)) return std::move(*found);
    }
    if (request.search == Search::approximate) report_recall({1, 1}, job);
    const IndexSearch exact = exact_search(asking, request, job);
    return exact != nullptr ? exact(*this, asking, request, job) : Space::search(queries, request, job);
  }

  bool has_approximated() const override {
    const auto* cells = indexes().find<CellIndex>();
    return cells != nullptr && cells->pays();
  }

  std::vector<Vertex> first_copies(const Job& job) const override;
  double distance(const Space& queries, Index query, Index row) const override;
  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& job) const override;
  void offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const override;

 private:
  // Below either size an exact search takes about a second.
  static constexpr Index fewest_rows_for_cells = 40'000;
  static constexpr Index fewest_queries_for_cells = 10'000;
  static constexpr Index widest_for_tree = 24;
  static constexpr Index narrowest_without_tree = 5;

  bool has_fitted_cells() const { return fitted_cells_ != nullptr && fitted_cells_->pays(); }

  bool may_approximate(const Data& asking, const Request& request, const Job& job) const {
    const bool forced = request.search == Search::approximate;
    if (metric() != Metric::euclidean || request.radius || !(forced || request.search == Search::automatic))
      return false;
    if (has_fitted_cells()) return true;
    const bool large = rows() >= fewest_rows_for_cells && asking.rows() >= fewest_queries_for_cells;
    return (large || forced) && !tree_beats_cells(job);
  }

  // A tree of a sample tells, since its visits grow only slowly with the rows where they are few.
  bool tree_beats_cells(const Job& job) const {
    if (data().cols() < narrowest_without_tree) return true;
    if (data().cols() > widest_for_tree) return false;
    return KdTree({data().select(Random(0).sample(rows(), 20'000), job), metric()}, job).visits() < 400;
  }

  // Null for the search that any space has, which measures every pair.
  IndexSearch exact_search(const Data& asking, const Request& request, const Job& job) const {
    const bool euclidean = metric() == Metric::euclidean;
    const IndexSearch blocked = euclidean ? by<BlockedIndex> : nullptr;
    if (request.search == Search::tree) return by<KdTree>;
    if (request.search == Search::blocked) return blocked;
    if (asking.rows() * rows() <= 2000) return nullptr;
    if (euclidean && !request.within_one_set && scan_is_cheaper(asking.rows())) return by<PlainScan>;
    if (data().cols() > widest_for_tree) return blocked;
    // A visit of the tree costs about 60 pairs of the blocked search, or 12 that are measured in full.
    return index<KdTree>(job).visits() * (euclidean ? 60 : 12) < rows() ? by<KdTree> : blocked;
  }

  // An exact index costs about a thousand queries of a scan, so it is built once that many have been asked.
  bool scan_is_cheaper(Index queries) const {
    if (indexes().find<KdTree>() != nullptr || indexes().find<BlockedIndex>() != nullptr) return false;
    constexpr Index cost_of_reading = 50;
    return (scanned_ += cost_of_reading + queries) <= 1000;
  }

  const CellIndex* fitted_cells_;
  mutable std::atomic<Index> scanned_ = 0;
};

}  // namespace eigenweave::detail
