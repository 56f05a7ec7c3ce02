#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/graph/forms.hpp>
#include <eigenweave/linear/affine_map.hpp>
#include <eigenweave/stages/fair_sample.hpp>
#include <eigenweave/stages/mapping.hpp>

namespace eigenweave {

/// A Gaussian kernel to fixed landmarks, whose width is the root mean square distance between training rows.
struct LandmarkKernel {
  /// Its matrix has a column for each centred landmark, and it scales the features so that the width is 1.
  AffineMap landmarks;

  /// A fair sample of at most `count` rows of the data.
  static LandmarkKernel choose(const Data& data, const ColumnMoments& moments, Centering centering, Index count,
                               const Job& job) {
    if (count < 2) refuse("landmarks is ", count, "; give at least 2");
    const ColumnMoments centered{{}, powers(centering.variances(moments), 0.5)};
    scale(as_column(centering.factors), 1 / centered.root_mean_square_distance(data.rows()));
    const std::vector<Vertex> chosen =
        fair_sample(Centered(data, centering, job).squared_row_norms(job), count, Random(job.seed()));
    job.require_memory(16.0 * static_cast<double>(std::ssize(chosen) * (data.cols() + data.rows())), "kernel features",
                       "use fewer landmarks");
    Array<double> points(std::ssize(chosen), data.cols());
    Centered(data.select(chosen, job), centering, job).read(0, 0, points);
    return {{std::move(centering), Array<double>(points.view().transposed())}};
  }

  /// One column for each landmark.
  Array<double> operator()(const Data& features, const Job& job) const {
    const Centered centered(features, landmarks.centering, job);
    return of_products(centered.times(landmarks.matrix, job), centered.squared_row_norms(job), job);
  }

  /// The upper Cholesky factor U of the landmarks' own kernel matrix. Kernel rows times U^-1 are the Nystrom features,
  /// whose inner products approximate the kernel.
  Array<double> root(const Job& job) const {
    constexpr double jitter = 1e-8;  // Close or repeated landmarks make the matrix singular.
    const Form kernel{of_products(gram(landmarks.matrix, job), squared_norms(job), job)};
    std::optional<Array<double>> upper = definite_factor(kernel.ridged(jitter).matrix, job);
    if (!upper) refuse("the landmarks' kernel is singular; look for rows that lie very far from the rest");
    return std::move(*upper);
  }

 private:
  std::vector<double> squared_norms(const Job& job) const {
    return column_dots(landmarks.matrix, landmarks.matrix, job);
  }

  Array<double> of_products(Array<double> products, std::span<const double> row_squares, const Job& job) const {
    const std::vector<double> squares = squared_norms(job);
    job.parallel_for(products.rows(), grain_for(8 * products.cols()), [&](Range range) {
      for (Index i = range.begin; i < range.end; ++i) {
        to_squared_distances(products.row(i), row_squares[i], squares);
        gaussian_of_squares(products.row(i), 1);
      }
    });
    return products;
  }
};

/// Takes one view's samples to the common space.
class ViewMap final : public Mapping {
 public:
  /// `linear` takes the kernel's rows if there is a kernel, and otherwise the features.
  ViewMap(std::optional<LandmarkKernel> kernel, AffineMap linear)
      : kernel_(std::move(kernel)), linear_(std::move(linear)) {}

  Index axes() const override { return linear_.matrix.cols(); }

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    if (!kernel_) return linear_(samples, job);
    kernel_->landmarks.check(samples);
    check_finite(samples, job);
    constexpr Index step = 4096;
    Array<double> mapped(samples.rows(), axes());
    const std::vector<Vertex> rows = all_rows(samples.rows());
    for (Index top = 0; top < samples.rows(); top += step) {
      const Data part = samples.data.select(std::span(rows).subspan(top, std::min(step, samples.rows() - top)), job);
      copy(linear_({.data = (*kernel_)(part, job)}, job).view(), mapped.view().middle_rows(top, part.rows()));
    }
    return mapped;
  }

  void scale_axes(std::span<const double> factors) override { scale_columns(linear_.matrix, factors); }

  void save(Archive& archive) const override {
    archive.put_part("linear", linear_.save());
    if (kernel_) archive.put_part("landmarks", kernel_->landmarks.save());
  }

  static std::shared_ptr<Mapping> restore(const Archive& archive) {
    AffineMap linear = AffineMap::restore(archive.part("linear"));
    std::optional<LandmarkKernel> kernel;
    if (archive.has("landmarks/matrix")) {
      kernel = LandmarkKernel{AffineMap::restore(archive.part("landmarks"))};
      Archive::expect(kernel->landmarks.matrix.cols() == linear.matrix.rows(), "landmarks");
    }
    return std::make_shared<ViewMap>(std::move(kernel), std::move(linear));
  }

 private:
  std::optional<LandmarkKernel> kernel_;
  AffineMap linear_;
};

}  // namespace eigenweave
