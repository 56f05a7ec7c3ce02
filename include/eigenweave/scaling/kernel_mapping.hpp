#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/graph/builders.hpp>
#include <eigenweave/scaling/classical.hpp>
#include <eigenweave/stages/mapping.hpp>

namespace eigenweave {

/// Places a new sample by its distances to the training rows, or to the landmarks among them.
template <DistanceKernel Kernel>
class KernelMapping final : public Mapping {
 public:
  /// Keeps the training rows and the triangulation from `landmarks`, or from every row if there are none.
  KernelMapping(Samples training, std::vector<Vertex> landmarks, Triangulation<Kernel> triangulation, const Job& job)
      : training_(std::move(training)),
        landmarks_(std::move(landmarks)),
        anchors_(landmarks_.empty() ? training_ : training_.select(landmarks_, job)),
        triangulation_(std::move(triangulation)) {}

  Index axes() const override { return triangulation_.weights.cols(); }
  Index width() const override { return training_.width(); }

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    const Samples queries = training_.admit(samples, job);
    job.stage("transform");
    const std::vector<Vertex> rows = all_rows(queries.rows());
    Array<double> coordinates(queries.rows(), axes());
    job.tracked_for(queries.rows(), 384, [&](Range range) {
      Array<double> distances(range.size(), anchors_.rows());
      anchors_.distances_from(queries.select(std::span(rows).subspan(range.begin, range.size()), job), distances, job);
      triangulation_.locate(distances, coordinates.view().middle_rows(range.begin, range.size()), job);
    });
    return coordinates;
  }

  std::vector<double> distances_of(const Input& samples, const Data& /*embedding*/, Job& job) const override {
    return distances_to_nearest(training_.admit(samples, job), training_, job);
  }

  void sign_axes(std::span<const double> signs) override {
    scale_columns(triangulation_.weights, signs);
    scale_columns(triangulation_.origin, signs);
  }

  void save(Archive& archive) const override {
    Archive training;
    training_.save(training);
    archive.put("kind", "kernel");
    archive.put_part("training", training);
    archive.put_list("landmarks", landmarks_);
    triangulation_.save(archive);
  }

  /// The mapping that save() wrote, on its restored training rows. Throws InvalidInput if the archive is damaged.
  static std::shared_ptr<Mapping> restore(const Archive& archive, const Samples& training, Index axes) {
    const std::vector<Vertex> landmarks = archive.vertices("landmarks", training.rows());
    const Index anchors = landmarks.empty() ? training.rows() : std::ssize(landmarks);
    return std::make_shared<KernelMapping>(training, landmarks, Triangulation<Kernel>::restore(archive, anchors, axes),
                                           Job());
  }

 private:
  Samples training_;
  std::vector<Vertex> landmarks_;  // Empty if every row is an anchor.
  Samples anchors_;
  Triangulation<Kernel> triangulation_;
};

}  // namespace eigenweave
