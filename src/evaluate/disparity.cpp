#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/evaluate/quality.hpp>

#include "evaluate/common_space.hpp"
#include "kernels/products.hpp"

namespace eigenweave {
namespace {

// Centred, with a sum of squares of 1.
Array<double> shape_of(const Input& input, std::string_view what, const Job& job) {
  Array<double> points = detail::read_coordinates(input, what, job);
  const std::span<double> values = points.values();
  // Subtracting a row first is exact under a large offset, which a mean is not.
  std::vector<double> mean(points.cols(), 0);
  for (Index i = points.rows() - 1; i >= 0; --i) {
    kernels::add_scaled(-1, values.data(), &points(i, 0), points.cols());
    kernels::add_scaled(1 / static_cast<double>(points.rows()), &points(i, 0), mean.data(), points.cols());
  }
  for (Index i = 0; i < points.rows(); ++i) kernels::add_scaled(-1, mean.data(), &points(i, 0), points.cols());
  if (detail::normalize(values) == 0) refuse("all rows of ", what, " are equal, so it has no shape");
  return points;
}

}  // namespace

double measure_disparity(const Input& first, const Input& second, Job& job) {
  if (first.rows() != second.rows()) {
    refuse("the shapes have ", first.rows(), " and ", second.rows(), " rows; give the same samples in the same order");
  }
  const Array<double> a = shape_of(first, "the first shape", job);
  const Array<double> b = shape_of(second, "the second shape", job);
  const std::vector<double> values = decompose_singular(product(a.view().transposed(), b, job)).values;
  return std::max(0.0, 1 - std::pow(std::accumulate(values.begin(), values.end(), 0.0), 2));
}

}  // namespace eigenweave
