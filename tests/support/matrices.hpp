#pragma once

#include <cmath>
#include <numbers>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/random.hpp>

// Seeded inputs and plain comparisons, without Eigen so that tests of compiled code build quickly.

namespace ew = eigenweave;

inline ew::Array<double> normal_matrix(ew::Index rows, ew::Index cols, std::uint64_t seed) {
  ew::Random random(seed);
  ew::Array<double> matrix(rows, cols);
  for (double& entry : matrix.values()) entry = random.normal();
  return matrix;
}

template <class T>
double largest_difference(ew::View<const T> a, ew::View<const T> b) {
  if (a.rows != b.rows || a.cols != b.cols) return HUGE_VAL;
  double largest = 0;
  for (ew::Index i = 0; i < a.rows; ++i) {
    for (ew::Index j = 0; j < a.cols; ++j) {
      const double difference = std::abs(a(i, j) - b(i, j));
      largest = std::isnan(difference) ? HUGE_VAL : std::max(largest, difference);
    }
  }
  return largest;
}

inline double largest_difference(ew::ConstView a, ew::ConstView b) { return largest_difference<double>(a, b); }

inline double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  return largest_difference<double>(ew::as_column(a), ew::as_column(b));
}

inline ew::Array<double> identity_matrix(ew::Index size) {
  ew::Array<double> matrix(size, size, 0);
  for (ew::Index i = 0; i < size; ++i) matrix(i, i) = 1;
  return matrix;
}
