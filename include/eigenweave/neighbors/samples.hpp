#pragma once

#include <memory>
#include <span>
#include <vector>

#include <eigenweave/input/columns.hpp>
#include <eigenweave/neighbors/spaces.hpp>

namespace eigenweave {

/// Checked input of any kind, seen only through the distances between its rows. Immutable and cheap to copy.
/// Distances are plain, never squared. An affinity counts as the reciprocal of a distance.
class Samples {
 public:
  /// Checks an input, and throws InvalidInput naming the entry at fault. Borrowed input stays borrowed.
  Samples(const Input& input, const Job& job) : space_(detail::make_space(input, job)) {}
  /// Borrowed Euclidean features.
  Samples(ConstView features, const Job& job) : Samples(Input{.data = Dense<double>{features}}, job) {}

  /// Euclidean or Manhattan features with each column divided by its standard deviation, as new samples then are too.
  static Samples standardized(const Input& input, const Job& job) {
    if (input.kind != InputKind::features || (input.metric != Metric::euclidean && input.metric != Metric::manhattan)) {
      refuse("standardize applies to features under the euclidean or manhattan metric; leave it out");
    }
    check_shape(input);
    check_finite(input, job);
    const auto factors =
        std::make_shared<const std::vector<double>>(Centering::standardizing(column_moments(input.data, job)).factors);
    return Samples(detail::make_feature_space(input.data.scaled(*factors, job), input.metric, job), factors);
  }

  /// How many samples there are.
  Index rows() const { return space_->rows(); }
  /// How many columns a new sample must have.
  Index width() const { return space_->width(); }
  /// Whether the input was features, distances, affinities or objects.
  InputKind kind() const { return space_->kind(); }
  /// The distance between rows, if they are features.
  Metric metric() const { return space_->metric(); }
  /// Whether every pair has a distance. A sparse graph or affinities give them along their edges only.
  bool has_all_distances() const { return space_->has_all_distances(); }

  /// New samples, checked against these and ready to be measured to them.
  Samples admit(const Input& queries, const Job& job) const {
    check_shape(queries);
    // A bare matrix is taken to be of the training kind.
    const bool bare = queries.kind == InputKind::features && kind() != InputKind::objects;
    if (queries.kind != kind() && !bare) {
      refuse("the new samples are ", name_of(queries.kind), ", and the model was fitted on ", name_of(kind()));
    }
    if (queries.metric != Metric::euclidean && (kind() != InputKind::features || queries.metric != metric())) {
      refuse("the new samples have the metric ", name_of(queries.metric), "; a model always uses that of its fit");
    }
    Input alike = queries;
    alike.kind = kind();
    if (factors_) {
      check_width(alike, std::ssize(*factors_));
      alike.data = alike.data.scaled(*factors_, job);
    }
    return Samples(space_->admit(alike, job));
  }

  /// The given rows, which can be measured to these samples and to other selections from them.
  Samples select(std::span<const Vertex> rows, const Job& job) const {
    return Samples(space_->select(rows, job), factors_);
  }

  /// For each row, the first row at distance zero from it.
  std::vector<Vertex> first_copies(const Job& job) const { return space_->first_copies(job); }

  /// out(i, j) is the distance from row i of `queries` to row j here, to within rounding of the largest distance.
  void distances_from(const Samples& queries, View<double> out, const Job& job) const {
    space_->measure_all(queries.space(), out, job);
  }

  /// What a model keeps: an owning copy, with the indexes that searches of these samples have built. Of a distance
  /// matrix it keeps the entries only if `with_pairs`.
  Samples kept(bool with_pairs, const Job& job) const { return Samples(space_->kept(with_pairs, job), factors_); }

  /// Writes the samples, with any cells of an approximate search. Other indexes are quick to build again.
  void save(Archive& archive) const {
    if (!factors_) return space_->save(archive);
    Archive scaled;
    space_->save(scaled);
    archive.put("space", "standardized");
    archive.put_list("factors", *factors_);
    archive.put_part("scaled", scaled);
  }

  /// The samples that save() wrote. Throws InvalidInput if the archive is damaged.
  static Samples restore(const Archive& archive) {
    if (archive.text("space") != "standardized") return Samples(detail::restore_space(archive));
    const Archive scaled = archive.part("scaled");
    const std::vector<double> factors = archive.list<double>("factors", scaled.data("features").cols());
    return Samples(detail::restore_feature_space(scaled), std::make_shared<const std::vector<double>>(factors));
  }

  /// As restore(), for samples under the user's distance, which must be `given` again.
  static Samples restore_own(const Archive& archive, const Input& given) {
    return Samples(detail::restore_object_space(archive, given));
  }

  /// The implementation for this kind of input, which is not part of the interface.
  const detail::Space& space() const { return *space_; }

 private:
  using Factors = std::shared_ptr<const std::vector<double>>;

  explicit Samples(detail::SpacePtr space, Factors factors = {})
      : space_(std::move(space)), factors_(std::move(factors)) {}

  detail::SpacePtr space_;
  Factors factors_;  // Of the columns; null unless they were standardised.
};

}  // namespace eigenweave
