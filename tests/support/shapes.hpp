#pragma once

#include <set>

#include <numeric>

#include <eigenweave/algebra/eigen.hpp>

#include "support/matrices.hpp"

// Seeded manifolds with their true coordinates, and measures of how well an embedding recovers them.

struct Shape {
  ew::Matrix samples;
  ew::Matrix truth;
};

inline ew::Matrix times(const ew::Matrix& left, const ew::Matrix& right) {
  return ew::to_eigen(ew::product(ew::view_of(left), ew::view_of(right), ew::Job()));
}

inline ew::Matrix random_rotation(ew::Index size, std::uint64_t seed) {
  return ew::to_eigen(ew::complete_basis(normal_matrix(size, size, seed)));
}

inline Shape helix(ew::Index rows, std::uint64_t seed) {
  ew::Random random(seed);
  Shape shape{ew::Matrix(rows, 3), ew::Matrix(rows, 1)};
  for (ew::Index i = 0; i < rows; ++i) {
    const double along = (static_cast<double>(i) + 0.6 * random.uniform()) * 6 / static_cast<double>(rows);
    shape.samples.row(i) << std::cos(along), std::sin(along), 0.3 * along;
    shape.truth(i) = along;
  }
  return shape;
}

/// Half a cylinder, turned at random in `cols` dimensions.
inline Shape sheet(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  ew::Random random(seed);
  Shape shape{ew::Matrix::Zero(rows, cols), ew::Matrix(rows, 2)};
  for (ew::Index i = 0; i < rows; ++i) {
    shape.truth.row(i) << std::numbers::pi * random.uniform(), 2 * random.uniform();
    shape.samples.row(i).head(3) << std::cos(shape.truth(i, 0)), std::sin(shape.truth(i, 0)), shape.truth(i, 1);
  }
  shape.samples = times(shape.samples, random_rotation(cols, seed));
  return shape;
}

inline ew::Matrix ring(ew::Index rows) {
  ew::Matrix points(rows, 2);
  for (ew::Index i = 0; i < rows; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(rows);
    points.row(i) << std::cos(angle), std::sin(angle);
  }
  return points;
}

inline ew::Matrix stacked(const ew::Matrix& top, const ew::Matrix& bottom) {
  ew::Matrix both(top.rows() + bottom.rows(), top.cols());
  both << top, bottom;
  return both;
}

inline ew::Matrix rows_of(const ew::Matrix& matrix, const std::vector<ew::Vertex>& rows) {
  return ew::to_eigen(ew::select_rows(ew::view_of(matrix), rows));
}

inline ew::Matrix distances_between(const ew::Matrix& left, const ew::Matrix& right) {
  ew::Matrix distances(left.rows(), right.rows());
  const ew::ConstView a = ew::view_of(left);
  const ew::ConstView b = ew::view_of(right);
  for (ew::Index i = 0; i < a.rows; ++i) {
    for (ew::Index j = 0; j < b.rows; ++j) {
      double squared = 0;
      for (ew::Index k = 0; k < a.cols; ++k) squared += (a(i, k) - b(j, k)) * (a(i, k) - b(j, k));
      distances(i, j) = std::sqrt(squared);
    }
  }
  return distances;
}

/// The largest difference, as a share of the largest entry wanted.
inline double relative_gap(const ew::Matrix& found, const ew::Matrix& wanted) {
  return largest_difference(ew::view_of(found), ew::view_of(wanted)) / wanted.cwiseAbs().maxCoeff();
}

inline ew::Matrix centered(const ew::Matrix& matrix) { return matrix.rowwise() - matrix.colwise().mean(); }

/// The share of the truth's variance that the best affine map of the axes misses.
inline double unexplained(const ew::Matrix& axes, const ew::Matrix& truth) {
  const ew::Matrix basis = ew::to_eigen(ew::decompose_singular(ew::to_array(centered(axes))).left);
  return 1 - times(basis.transpose(), centered(truth)).squaredNorm() / centered(truth).squaredNorm();
}

/// The absolute rank correlation of the first columns.
inline double order_agreement(const ew::Matrix& axes, const ew::Matrix& truth) {
  // Ties would be ranked by row, which is often the true order.
  const std::set<double> distinct(axes.col(0).begin(), axes.col(0).end());
  if (!axes.allFinite() || 2 * std::ssize(distinct) < axes.rows()) return 0;
  const auto ranks = [](const ew::Matrix& values) {
    std::vector<ew::Vertex> order = ew::all_rows(values.rows());
    std::stable_sort(order.begin(), order.end(),
                     [&](ew::Vertex a, ew::Vertex b) { return values(a, 0) < values(b, 0); });
    const std::vector<ew::Vertex> places = ew::inverse_of(order);
    return ew::to_eigen(ew::Array<double>(ew::as_column(places)));
  };
  return std::sqrt(1 - unexplained(ranks(axes), ranks(truth)));
}
