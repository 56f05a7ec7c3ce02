#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/neighbors/index.hpp>

namespace eigenweave::detail {

class Space;
class FeatureSpace;
using SpacePtr = std::shared_ptr<const Space>;

/// A search of features by one type of index, which the caller has chosen.
using IndexSearch = Neighbors (*)(const FeatureSpace& rows, const Data& queries, const Request& request, Job& job);

/// One kind of input behind Samples. Queries are always a space of the same class, from `admit` or `select`.
class Space {
 public:
  virtual ~Space() = default;

  virtual Index rows() const = 0;
  /// The columns of a new sample.
  virtual Index width() const = 0;
  virtual InputKind kind() const { return InputKind::features; }
  virtual Metric metric() const { return Metric::custom; }
  virtual bool has_all_distances() const { return true; }
  /// Whether a search of these rows has taken the approximate way.
  virtual bool has_approximated() const { return false; }

  /// The queries have passed `check_shape`, and are of this kind.
  virtual SpacePtr admit(const Input& queries, const Job& job) const = 0;
  virtual SpacePtr select(std::span<const Vertex> chosen, const Job& job) const = 0;
  virtual std::vector<Vertex> first_copies(const Job& job) const = 0;
  virtual SpacePtr kept(bool with_pairs, const Job& job) const = 0;
  /// Writes an entry "space", by which `Samples::restore` finds the reader.
  virtual void save(Archive& archive) const = 0;

  /// The distance that decides who is a neighbour.
  virtual double distance(const Space& queries, Index query, Index row) const = 0;

  virtual Neighbors search_by(IndexSearch /*index*/, const Space& /*queries*/, const Request& /*request*/,
                              Job& /*job*/) const {
    refuse("an index searches features under the euclidean, cosine or manhattan metric");
  }

  /// A kernel's diagonal entry, which only given affinities can set.
  virtual double self_affinity(Index /*row*/) const { return 1; }

  // The rest follow from `distance`; a space overrides those that it can do faster.

  /// out(i, j) is the distance from query first_query + i to row first_row + j. `out` has contiguous rows.
  virtual void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                             const Job& job) const;
  virtual Neighbors search(const Space& queries, const Request& request, Job& job) const;
  /// A positive multiple of the inner products of the given rows' offsets from a query.
  virtual void offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const;

  /// Every distance, by blocks on all threads.
  void measure_all(const Space& queries, View<double> out, const Job& job) const;
};

/// The queries as the class of the space that measures them.
template <class Derived>
const Derived& same_class(const Derived& /*space*/, const Space& queries) {
  return static_cast<const Derived&>(queries);
}

SpacePtr make_sparse_space(const Data& features, Metric metric);
/// Bray-Curtis, Jaccard, or the correlation of sparse rows.
SpacePtr make_derived_space(const Input& input, const Job& job);
SpacePtr restore_derived_space(const Archive& archive);
SpacePtr make_matrix_space(const Input& distances, const Job& job);
SpacePtr make_graph_space(const Input& graph, const Job& job);
SpacePtr make_object_space(const Input& input, const Job& job);

SpacePtr restore_object_space(const Archive& archive, const Input& given);
SpacePtr restore_matrix_space(const Archive& archive);
SpacePtr restore_graph_space(const Archive& archive);

/// A dense symmetric matrix with contiguous rows. It is its own transpose, so column-major storage needs no copy.
Data symmetric_by_row(const Data& matrix, const Job& job);
/// Drops the zeros of a dense matrix.
Data to_sparse(const Data& matrix, const Job& job);
/// Checks that new features are finite and as wide as the training ones.
void check_new_features(const Input& queries, Index width, const Job& job);
/// Refuses a matrix of distances or affinities unless it has a column for each of `rows` training rows.
void check_columns(const Input& matrix, Index rows);
/// Refuses a distance or affinity that is negative or not finite.
void check_measure(const Input& matrix, Index row, Index column, double value);
[[noreturn]] void refuse_asymmetry(InputKind kind, Index row, Index column, double value, double opposite);

/// For each row, the first that is the `same`. Only rows of equal hashes are compared.
std::vector<Vertex> first_alike(Index rows, FunctionRef<std::uint64_t(Index)> hash,
                                FunctionRef<bool(Index, Index)> same, const Job& job);
std::uint64_t hash_of(std::span<const float> values);
std::uint64_t hash_of(std::span<const double> values);

}  // namespace eigenweave::detail
