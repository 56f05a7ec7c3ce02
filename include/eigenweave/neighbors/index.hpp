#pragma once

#include <concepts>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

#include <eigenweave/core/error.hpp>
#include <eigenweave/input/input.hpp>
#include <eigenweave/neighbors/request.hpp>

namespace eigenweave {

/// What an index searches: finite features, sparse or with contiguous rows. The metric is Euclidean or Manhattan, since
/// cosine features arrive as Euclidean ones of length 1.
struct IndexedRows {
  Data data;      ///< The candidates, one a row.
  Metric metric;  ///< Metric::euclidean or Metric::manhattan.
};

/// What a search builds from the candidates in order to answer many queries: a tree, blocks, cells, inverted lists.
/// Samples build one on first use and keep it, and so does a model. `Finder::nearest_by` searches with any.
///
/// `search` gets the same rows as the constructor did, but perhaps at another address, so an index keeps no reference
/// to them. The queries are as wide as the rows, and sparse if those are. It must be thread-safe, and give each query
/// different rows with their true distances, in the order of `Neighbors`, which `Shortlists` sees to. The least is
///
///     struct EveryRow {
///       EveryRow(const IndexedRows&, const Job&) {}
///       Neighbors search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
///         Shortlists lists(queries.rows(), rows.data.rows(), request, job);
///         // lists.offer(query, row, distance) for each pair, but for query == row if request.within_one_set
///         return lists.finish();
///       }
///     };
template <class T>
concept NeighborIndex = std::constructible_from<T, const IndexedRows&, const Job&> &&
    requires(const T& index, const IndexedRows& rows, const Data& queries, const Request& request, Job& job) {
  { index.search(rows, queries, request, job) } -> std::same_as<Neighbors>;
};

namespace detail {

/// The indexes of one set of rows, at most one of each type. Threads may share it, and a copy shares the indexes.
class Indexes {
 public:
  Indexes() = default;
  Indexes(const Indexes& other) {
    const std::scoped_lock lock(other.mutex_);
    by_type_ = other.by_type_;
  }
  Indexes& operator=(const Indexes&) = delete;

  /// Makes one from the arguments, unless there is one.
  template <NeighborIndex T, class... Arguments>
  const T& get(const Arguments&... arguments) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const void>& index = by_type_[typeid(T)];
    if (!index) index = std::make_shared<const T>(arguments...);
    return *static_cast<const T*>(index.get());
  }

  /// Null unless there is one.
  template <NeighborIndex T>
  const T* find() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<const T*>(by_type_[typeid(T)].get());
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> by_type_;
};

/// The rows, which are refused unless the named search applies to them.
inline const Data& dense_euclidean(const IndexedRows& rows, std::string_view search) {
  if (rows.data.sparse() == nullptr && rows.metric == Metric::euclidean) return rows.data;
  refuse("a search by ", search, " needs dense features under the euclidean or cosine metric");
}

}  // namespace detail
}  // namespace eigenweave
