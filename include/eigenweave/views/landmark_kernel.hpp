#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <eigenweave/graph/forms.hpp>
#include <eigenweave/prepare/affine_map.hpp>
#include <eigenweave/stages/own_rules.hpp>

namespace eigenweave {

/// A kernel from features to some fixed rows.
class LandmarkKernel {
 public:
  /// Lets a model own any kernel through this class.
  virtual ~LandmarkKernel() = default;

  /// How many columns the features must have.
  virtual Index width() const = 0;
  /// How many fixed rows there are.
  virtual Index landmarks() const = 0;
  /// The kernel's values, with a column for each landmark.
  virtual Array<double> operator()(const Data& features, const Job& job) const = 0;
  /// Writes the landmarks and the kernel's settings, for a model file.
  virtual void save(Archive& archive) const = 0;
};

namespace detail {

class GaussianLandmarks final : public LandmarkKernel {
 public:
  /// The map's matrix has a column for each centred landmark, and it scales the features so that the width is 1.
  explicit GaussianLandmarks(AffineMap landmarks)
      : landmarks_(std::move(landmarks)), squares_(column_dots(landmarks_.matrix, landmarks_.matrix, Job())) {}

  /// `width` is a share of the root mean square distance among `rows` rows with these moments.
  static std::shared_ptr<const LandmarkKernel> of(const Data& chosen, const ColumnMoments& moments, Centering centering,
                                                  Index rows, double width, const Job& job) {
    const ColumnMoments centered{{}, powers(centering.variances(moments), 0.5)};
    scale(as_column(centering.factors), 1 / width / centered.root_mean_square_distance(rows));
    Array<double> points(chosen.rows(), chosen.cols());
    Centered(chosen, centering, job).read(0, 0, points);
    return std::make_shared<GaussianLandmarks>(
        AffineMap{std::move(centering), Array<double>(points.view().transposed())});
  }

  Index width() const override { return landmarks_.matrix.rows(); }
  Index landmarks() const override { return landmarks_.matrix.cols(); }
  void save(Archive& archive) const override { archive.put_part("landmarks", landmarks_.save()); }

  Array<double> operator()(const Data& features, const Job& job) const override {
    const Centered centered(features, landmarks_.centering, job);
    Array<double> products = centered.times(landmarks_.matrix, job);
    const std::vector<double> row_squares = centered.squared_row_norms(job);
    job.parallel_for(products.rows(), grain_for(8 * products.cols()), [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        to_squared_distances(products.row(i), row_squares[i], squares_);
        gaussian_of_squares(products.row(i), 1);
      }
    });
    return products;
  }

 private:
  AffineMap landmarks_;
  std::vector<double> squares_;
};

class OwnLandmarks final : public LandmarkKernel {
 public:
  OwnLandmarks(Array<double> landmarks, RowDistance kernel)
      : landmarks_(std::move(landmarks)), kernel_(std::move(kernel)) {}

  Index width() const override { return landmarks_.cols(); }
  Index landmarks() const override { return landmarks_.rows(); }
  void save(Archive& archive) const override { archive.put("own kernel", share(landmarks_)); }

  Array<double> operator()(const Data& features, const Job& job) const override {
    Array<double> values(features.rows(), landmarks());
    job.parallel_for(features.rows(), 8, [&](Range range) {
      Array<double> rows(range.size(), width());
      features.read_rows(range.begin, rows);
      for (Index j = 0; j < landmarks(); ++j) {
        for (Index i = 0; i < rows.rows(); ++i) values(range.begin + i, j) = kernel_(rows.row(i), landmarks_.row(j));
      }
    });
    if (!all_finite(values)) refuse("the kernel function returned a value that is not finite");
    return values;
  }

 private:
  Array<double> landmarks_;
  RowDistance kernel_;
};

/// Null if the archive has none.
inline std::shared_ptr<const LandmarkKernel> restore_kernel(const Archive& archive, const RowDistance& own) {
  if (archive.has("landmarks/matrix"))
    return std::make_shared<GaussianLandmarks>(AffineMap::restore(archive.part("landmarks")));
  if (!archive.has("own kernel")) return nullptr;
  return std::make_shared<OwnLandmarks>(Array<double>(archive.matrix<double>("own kernel").view),
                                        given_again(own, "kernel"));
}

}  // namespace detail
}  // namespace eigenweave
