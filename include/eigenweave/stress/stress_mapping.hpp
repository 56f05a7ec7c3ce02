#pragma once

#include <memory>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/stages/mapping.hpp>
#include <eigenweave/stress/majorization.hpp>
#include <eigenweave/stress/monotone.hpp>

namespace eigenweave::detail {

/// Places a new sample where its own stress against the training rows is least, starting from the nearest one.
class StressMapping final : public Mapping {
 public:
  /// The points and the knots are in `unit`. Without knots, the distances are the targets.
  StressMapping(Samples training, ConstView points, double unit, Array<double> knots)
      : training_(std::move(training)), by_axis_(points.transposed()), unit_(unit), knots_(std::move(knots)) {}

  Index axes() const override { return by_axis_.rows(); }
  void sign_axes(std::span<const double> signs) override { scale_rows(by_axis_, signs); }

  void save(Archive& archive) const override {
    Archive training;
    training_.save(training);
    archive.put("kind", "stress");
    archive.put_part("training", training);
    archive.put("points", share(Array<double>(by_axis_.view().transposed())));
    archive.put_number("unit", unit_);
    if (knots_.rows() > 0) archive.put("knots", share(knots_));
  }

  static std::shared_ptr<Mapping> restore(const Archive& archive, const Samples& training, Index axes) {
    const ConstView knots =
        archive.has("knots") ? archive.matrix<double>("knots", Archive::any_size, 2).view : ConstView();
    Archive::expect(knots.rows != 1, "knots");
    return std::make_shared<StressMapping>(training, archive.matrix<double>("points", training.rows(), axes).view,
                                           archive.number("unit"), Array<double>(knots));
  }

 private:
  Index width() const override { return training_.width(); }

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    Input alike = samples;
    if (samples.kind == InputKind::features && training_.kind() == InputKind::distances) alike.kind = training_.kind();
    const WithGaps given = WithGaps::of(alike, false, job);
    const Samples queries = training_.admit(given.filled, job);
    job.stage("transform");
    const std::vector<Vertex> all = all_rows(queries.rows());
    Array<double> coordinates(queries.rows(), axes());
    job.tracked_for(queries.rows(), 48, [&](Range range) {
      const std::span<const Vertex> rows = std::span(all).subspan(range.begin, range.size());
      Targets targets{lengths_between(queries.select(rows, job), training_, unit_, job)};
      if (given.known.rows() > 0) targets.weights = select_rows(given.known.view(), rows);
      for (Index i = 0; i < range.size(); ++i) place(targets, i, rows[i], coordinates.row(rows[i]));
    });
    scale(coordinates, unit_);
    return coordinates;
  }

  void place(Targets& targets, Index i, Index row, std::span<double> point) const {
    const std::span<float> lengths = targets.lengths.row(i);
    Index nearest = -1;
    for (Index j = 0; j < std::ssize(lengths); ++j) {
      if (targets.is_weighted() && targets.weights(i, j) == 0) continue;
      if (nearest < 0 || lengths[j] < lengths[nearest]) nearest = j;
    }
    if (nearest < 0) refuse("new row ", row + 1, " (counting from 1) has no known distance, so it cannot be placed");
    copy(by_axis_.view().middle_cols(nearest, 1), as_column(point));
    if (lengths[nearest] <= 1e-7) return;
    if (knots_.rows() > 0) interpolate(knots_, lengths);
    settle_point(point, by_axis_, targets.of(i), targets.weight_of(i));
  }

  std::vector<double> distances_of(const Input& samples, const Data& /*embedding*/, Job& job) const override {
    return distances_to_nearest(training_.admit(samples, job), training_, job);
  }

  Samples training_;
  Array<double> by_axis_;
  double unit_;
  Array<double> knots_;
};

}  // namespace eigenweave::detail
