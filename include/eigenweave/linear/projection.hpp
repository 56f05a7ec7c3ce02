#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/neighbors/finder.hpp>
#include <eigenweave/prepare/affine_map.hpp>
#include <eigenweave/stages/mapping.hpp>

namespace eigenweave {

/// The mapping of a linear method: one affine map.
class Projection final : public Mapping {
 public:
  /// Takes over the map from prepared features to coordinates. A fit on several ranks has no place with all the
  /// training rows' coordinates.
  explicit Projection(AffineMap map, bool has_all_rows = true) : map_(std::move(map)), has_all_rows_(has_all_rows) {}

  Index axes() const override { return map_.matrix.cols(); }

  Index width() const override { return map_.matrix.rows(); }
  const AffineMap* affine_map() const override { return &map_; }
  Array<double> coordinates_of(const Input& samples, Job& job) const override { return map_(samples, job); }

  /// Each sample's distance to the nearest training row after that row is projected onto the span of the axes, so that
  /// the model need not keep the training features.
  std::vector<double> distances_of(const Input& samples, const Data& embedding, Job& job) const override {
    if (!has_all_rows_) refuse("a model that was fitted on several ranks keeps no training rows to measure to");
    map_.check(samples);
    check_finite(samples, job);
    const std::vector<double>& factors = map_.centering.factors;
    double least = *std::max_element(factors.begin(), factors.end());
    for (const double factor : factors) least = factor > 0 ? std::min(least, factor) : least;
    const Centered centered(samples.data, {map_.centering.means, std::vector<double>(factors.size(), least)}, job);

    // With weights U S V', the span is U, in which a training row lies at its embedding times V / S.
    SingularTriplets svd = decompose_singular(map_.weights());
    detail::drop_below(1e-13, svd.values);
    const Index rank = std::ssize(svd.values);
    for (double& value : svd.values) value = least / value;
    const View<double> to_span = svd.right.view().middle_cols(0, rank);
    scale_columns(to_span, svd.values);
    const Array<double> training = product(embedding.to_array(), to_span, job);
    const Array<double> along = centered.times(svd.left.view().middle_cols(0, rank), job);
    const Samples images(training, job);
    const Samples queries = images.admit({.data = Dense<double>{along.view()}}, job);
    const Neighbors nearest = Finder(queries, images, job).nearest(1, Search::exact);

    std::vector<double> distances = centered.squared_row_norms(job);
    for (Index i = 0; i < along.rows(); ++i) {
      const double across = std::max(0.0, distances[i] - dot(along.row(i), along.row(i)));
      distances[i] = std::hypot(std::sqrt(across), nearest.values[i]) / least;
    }
    return distances;
  }

  void sign_axes(std::span<const double> signs) override { map_.sign_axes(signs); }

  void save(Archive& archive) const override {
    archive.put("kind", "projection");
    archive.put_part("map", map_.save());
    if (!has_all_rows_) archive.put_data("embedding", Array<double>(0, axes()));
  }

  /// The mapping that save() wrote. Throws InvalidInput if the archive is damaged.
  static std::shared_ptr<Mapping> restore(const Archive& archive) {
    return std::make_shared<Projection>(AffineMap::restore(archive.part("map")), archive.data("embedding").rows() > 0);
  }

 private:
  AffineMap map_;
  bool has_all_rows_;
};

}  // namespace eigenweave
