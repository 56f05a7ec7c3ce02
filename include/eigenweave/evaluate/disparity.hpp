#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/evaluate/common_space.hpp>

namespace eigenweave {

namespace detail {

/// Centred, with a sum of squares of 1.
inline Array<double> shape_of(const Input& input, std::string_view what, const Job& job) {
  Array<double> points = read_coordinates(input, what, job);
  // Subtracting a row first is exact under a large offset, which a mean is not.
  const Array<double> first(points.view().middle_rows(0, 1));
  add_scaled(-1, repeated(first.values(), points.rows()), points);
  center_columns(points);
  if (normalize(points.values()) == 0) refuse("all rows of ", what, " are equal, so it has no shape");
  return points;
}

}  // namespace detail

/// procrustes_disparity() without Eigen: 0 for one shape up to rotation, reflection, shift and size, and 1 for
/// unrelated shapes. The widths may differ.
inline double measure_disparity(const Input& first, const Input& second, Job& job) {
  if (first.rows() != second.rows()) {
    refuse("the shapes have ", first.rows(), " and ", second.rows(), " rows; give the same samples in the same order");
  }
  const Array<double> a = detail::shape_of(first, "the first shape", job);
  const Array<double> b = detail::shape_of(second, "the second shape", job);
  return std::max(0.0, 1 - std::pow(sum_of(decompose_singular(product(a.view().transposed(), b, job)).values), 2));
}

}  // namespace eigenweave
