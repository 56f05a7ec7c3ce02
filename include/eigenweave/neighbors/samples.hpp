#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/input/archive.hpp>
#include <eigenweave/input/input.hpp>

namespace eigenweave {
namespace detail {
class Space;
}

/// Checked input of any kind, seen only through the distances between its rows. Immutable and cheap to copy.
/// Distances are plain, never squared. An affinity counts as the reciprocal of a distance.
class Samples {
 public:
  /// Throws InvalidInput naming the entry at fault. Borrowed input stays borrowed.
  Samples(const Input& input, const Job& job);
  /// Borrowed Euclidean features.
  Samples(ConstView features, const Job& job) : Samples(Input{.data = Dense<double>{features}}, job) {}
  /// Euclidean or Manhattan features with each column divided by its standard deviation, as new samples then are too.
  static Samples standardized(const Input& input, const Job& job);

  Index rows() const;
  InputKind kind() const;
  Metric metric() const;
  /// False for a sparse graph or affinities, which give the distances along their edges only.
  bool has_all_distances() const;

  /// New samples, checked against these and ready to be measured to them.
  Samples admit(const Input& queries, const Job& job) const;
  /// Some rows. They can be measured to these samples and to other selections from them.
  Samples select(std::span<const Vertex> rows, const Job& job) const;
  /// For each row, the first row at distance zero from it.
  std::vector<Vertex> first_copies(const Job& job) const;

  /// out(i, j) is the distance from row i of `queries` to row j here, to within rounding of the largest distance.
  void distances_from(const Samples& queries, View<double> out, const Job& job) const;

  /// What a model keeps: an owning copy. Of a distance matrix it keeps the entries only if `with_pairs`.
  Samples kept(bool with_pairs, const Job& job) const;
  void save(Archive& archive) const;
  static Samples restore(const Archive& archive);

  const detail::Space& space() const { return *space_; }

 private:
  using Factors = std::shared_ptr<const std::vector<double>>;

  explicit Samples(std::shared_ptr<const detail::Space> space, Factors factors = {})
      : space_(std::move(space)), factors_(std::move(factors)) {}

  std::shared_ptr<const detail::Space> space_;
  Factors factors_;  // Of the columns; null unless they were standardised.
};

}  // namespace eigenweave
