#pragma once

#include <cmath>

#include <eigenweave/neighbors/feature_space.hpp>

namespace eigenweave::detail {

/// The rows scaled to length 1, in float if `like` is and otherwise in double. A row of that length to within rounding
/// stays as it is, so features that come normalised are not copied. Refuses a row of zeros.
Data unit_rows(const Data& features, const Data& like, const Job& job);
/// Dense rows less their own means. Refuses a constant row.
Data centered_rows(const Data& features, const Job& job);
[[noreturn]] void refuse_constant_row(Index row);

/// 1 - cos is half the squared chord between unit rows. So the Euclidean searches serve, and patches are those of the
/// unit sphere. The correlation is the cosine of centred rows.
class CosineSpace final : public Space {
 public:
  /// `sphere` is a FeatureSpace of unit rows.
  CosineSpace(SpacePtr sphere, Metric metric) : sphere_(std::move(sphere)), metric_(metric) {}

  Index rows() const override { return sphere_->rows(); }
  Index width() const override { return sphere_->width(); }
  Metric metric() const override { return metric_; }
  bool has_approximated() const override { return sphere_->has_approximated(); }

  SpacePtr admit(const Input& queries, const Job& job) const override {
    check_new_features(queries, units().cols(), job);
    const Data rows = metric_ == Metric::correlation ? centered_rows(queries.data, job) : queries.data;
    return around(sphere_->admit({.data = unit_rows(rows, units(), job)}, job));
  }
  SpacePtr select(std::span<const Vertex> chosen, const Job& job) const override {
    return around(sphere_->select(chosen, job));
  }
  std::vector<Vertex> first_copies(const Job& job) const override { return sphere_->first_copies(job); }
  SpacePtr kept(bool with_pairs, const Job& job) const override { return around(sphere_->kept(with_pairs, job)); }

  void save(Archive& archive) const override {
    Archive part;
    sphere_->save(part);
    archive.put("space", std::string(name_of(metric_)));
    archive.put_number("width", static_cast<double>(units().cols()));
    archive.put_part("sphere", part);
  }

  double distance(const Space& queries, Index query, Index row) const override {
    return from_chord(sphere_->distance(sphere_of(queries), query, row));
  }

  void measure_block(const Space& queries, Index first_query, Index first_row, View<double> out,
                     const Job& job) const override;

  Neighbors search(const Space& queries, const Request& request, Job& job) const override {
    return from_chords(sphere_->search(sphere_of(queries), by_chord(request), job));
  }
  Neighbors search_by(IndexSearch index, const Space& queries, const Request& request, Job& job) const override {
    return from_chords(sphere_->search_by(index, sphere_of(queries), by_chord(request), job));
  }

  void offset_gram(const Space& queries, Index query, std::span<const Vertex> near, View<double> out) const override {
    sphere_->offset_gram(sphere_of(queries), query, near, out);
  }

  static Neighbors from_chords(Neighbors chords);

 private:
  static double from_chord(double chord) { return chord * chord / 2; }

  static Request by_chord(Request request) {
    if (request.radius) request.radius = std::sqrt(2 * *request.radius);
    return request;
  }

  SpacePtr around(SpacePtr sphere) const { return std::make_shared<CosineSpace>(std::move(sphere), metric_); }
  const Space& sphere_of(const Space& queries) const { return *same_class(*this, queries).sphere_; }
  const Data& units() const { return static_cast<const FeatureSpace&>(*sphere_).data(); }

  SpacePtr sphere_;
  Metric metric_;
};

}  // namespace eigenweave::detail
