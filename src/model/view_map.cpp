#include <eigenweave/model/view_map.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/model/pencils.hpp>

#include "kernels/elementwise.hpp"

namespace eigenweave {
namespace {

constexpr std::string_view cross_view_kind = "cross-view";
constexpr double jitter = 1e-8;  // Close or repeated landmarks make their kernel matrix singular.
constexpr Index rows_at_a_time = 4096;

std::vector<double> squared_column_norms(ConstView matrix) {
  std::vector<double> norms(matrix.cols, 0);
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < matrix.cols; ++j) norms[j] += matrix(i, j) * matrix(i, j);
  }
  return norms;
}

void products_to_kernel(View<double> products, std::span<const double> row_norms, std::span<const double> column_norms,
                        const Job& job) {
  job.parallel_for(products.rows, grain_for(8 * products.cols), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      const std::span<double> row = products.row(i);
      for (Index j = 0; j < products.cols; ++j) row[j] = std::min(0.0, 2 * row[j] - row_norms[i] - column_norms[j]);
      kernels::exponentiate(row);
    }
  });
}

}  // namespace

LandmarkKernel LandmarkKernel::choose(const Data& data, const ColumnMoments& moments, Centering centering, Index count,
                                      const Job& job) {
  if (count < 2) refuse("landmarks is ", count, "; give at least 2");
  const std::vector<double> variances = centering.variances(moments);
  const double variance = std::accumulate(variances.begin(), variances.end(), 0.0);
  const auto rows = static_cast<double>(data.rows());
  const double width = std::sqrt(2 * variance * rows / (rows - 1));
  for (double& factor : centering.factors) factor /= width;

  const std::vector<Vertex> chosen = Random(job.seed()).sample(data.rows(), count);
  job.require_memory(16.0 * static_cast<double>(std::ssize(chosen) * (data.cols() + data.rows())), "kernel features",
                     "use fewer landmarks");
  Array<double> points(std::ssize(chosen), data.cols());
  Centered(data.select(chosen, job), centering, job).read(0, 0, points);
  return {{std::move(centering), Array<double>(points.view().transposed())}};
}

Array<double> LandmarkKernel::operator()(const Data& features, const Job& job) const {
  const Centered centered(features, landmarks.centering, job);
  Array<double> kernel = centered.times(landmarks.matrix, job);
  products_to_kernel(kernel, centered.squared_row_norms(job), squared_column_norms(landmarks.matrix), job);
  return kernel;
}

Array<double> LandmarkKernel::root(const Job& job) const {
  Form kernel{gram(landmarks.matrix, job)};
  const std::vector<double> norms = squared_column_norms(landmarks.matrix);
  products_to_kernel(kernel.matrix, norms, norms, job);
  return cholesky_factor(kernel.ridged(jitter), job);
}

Array<double> ViewMap::operator()(const Input& samples, const Job& job) const {
  if (!kernel) return linear(samples, job);
  kernel->landmarks.check(samples);
  check_finite(samples, job);
  Array<double> mapped(samples.rows(), linear.matrix.cols());
  const std::vector<Vertex> rows = all_rows(samples.rows());
  for (Index top = 0; top < samples.rows(); top += rows_at_a_time) {
    const Index height = std::min(rows_at_a_time, samples.rows() - top);
    const Data part = samples.data.select(std::span(rows).subspan(top, height), job);
    copy(linear({.data = (*kernel)(part, job)}, job).view(), mapped.view().middle_rows(top, height));
  }
  return mapped;
}

Archive ViewMap::save() const {
  Archive archive;
  archive.put_part("linear", linear.save());
  if (kernel) archive.put_part("landmarks", kernel->landmarks.save());
  return archive;
}

ViewMap ViewMap::restore(const Archive& archive) {
  ViewMap map{.linear = AffineMap::restore(archive.part("linear"))};
  if (archive.has("landmarks/matrix")) {
    map.kernel = LandmarkKernel{AffineMap::restore(archive.part("landmarks"))};
    Archive::expect(map.kernel->landmarks.matrix.cols() == map.linear.matrix.rows(), "landmarks");
  }
  return map;
}

Archive to_archive(const FittedViews& fitted) {
  Archive archive;
  archive.put("kind", std::string(cross_view_kind));
  archive.put_part("query", fitted.query.save());
  archive.put_part("reference", fitted.reference.save());
  put_report(archive, fitted.report);
  return archive;
}

bool holds_cross_view_model(const Archive& archive) {
  return archive.has("kind") && archive.text("kind") == cross_view_kind;
}

FittedViews restore_cross_view(const Archive& archive) {
  if (!holds_cross_view_model(archive)) refuse("the model is of one view; a cross-view model is needed");
  FittedViews fitted{ViewMap::restore(archive.part("query")), ViewMap::restore(archive.part("reference")),
                     report_from(archive)};
  Archive::expect(fitted.query.linear.matrix.cols() == fitted.reference.linear.matrix.cols(), "reference");
  return fitted;
}

}  // namespace eigenweave
