#include <eigenweave/algebra/elementwise.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <eigenweave/algebra/magnitude.hpp>

#include "kernels/products.hpp"

namespace eigenweave {

namespace {

// Calls visit(entry, i, j). Each layout has its own loop, so that the common ones vectorise.
template <class T, class Visit>
void for_each_entry(View<T> matrix, const Visit& visit) {
  if (matrix.cols == 1 && matrix.row_stride == 1) {
    for (Index i = 0; i < matrix.rows; ++i) visit(matrix.data[i], i, 0);
  } else if (matrix.has_contiguous_rows()) {
    for (Index i = 0; i < matrix.rows; ++i) {
      T* row = matrix.data + i * matrix.row_stride;
      for (Index j = 0; j < matrix.cols; ++j) visit(row[j], i, j);
    }
  } else {
    for (Index j = 0; j < matrix.cols; ++j) {
      for (Index i = 0; i < matrix.rows; ++i) visit(matrix(i, j), i, j);
    }
  }
}

}  // namespace

double detail::largest_magnitude(ConstView block) {
  double largest = 0;
  for_each_entry(block, [&](double entry, Index /*i*/, Index /*j*/) { largest = std::max(largest, std::abs(entry)); });
  return largest;
}

double detail::normalize(std::span<double> vector) {
  const double largest = largest_magnitude(as_column(vector));
  if (largest == 0) return 0;
  double squared = 0;
  for (double& entry : vector) {
    entry /= largest;
    squared += entry * entry;
  }
  const double scale = 1 / std::sqrt(squared);
  for (double& entry : vector) entry *= scale;
  return largest / scale;
}

double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

double least_of(std::span<const double> values) { return std::ranges::min(values); }

double dot(std::span<const double> left, std::span<const double> right) {
  return kernels::dot(left.data(), right.data(), std::ssize(left));
}

bool all_finite(ConstView matrix) {
  double bad = 0;  // A selection rather than a branch, so that the loop vectorises.
  for_each_entry(matrix, [&](double entry, Index /*i*/, Index /*j*/) { bad = entry - entry == 0 ? bad : 1; });
  return bad == 0;
}

std::optional<std::pair<Index, Index>> first_asymmetry(ConstView matrix, double tolerance) {
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j <= i; ++j) {
      if (!(std::abs(matrix(i, j) - matrix(j, i)) <= tolerance && std::isfinite(matrix(i, j)))) return {{i, j}};
    }
  }
  return {};
}

std::vector<double> powers(std::span<const double> values, double exponent) {
  std::vector<double> results(values.size());
  std::ranges::transform(values, results.begin(), [exponent](double value) {
    if (std::abs(exponent) == 0.5) return exponent > 0 ? std::sqrt(value) : 1 / std::sqrt(value);
    return exponent == 2 ? value * value : exponent == -1 ? 1 / value : std::pow(value, exponent);
  });
  return results;
}

void scale(View<double> matrix, double factor) {
  for_each_entry(matrix, [factor](double& entry, Index /*i*/, Index /*j*/) { entry *= factor; });
}

void scale_rows(View<double> matrix, std::span<const double> factors) {
  for_each_entry(matrix, [factors](double& entry, Index i, Index /*j*/) { entry *= factors[i]; });
}

void scale_columns(View<double> matrix, std::span<const double> factors) {
  for_each_entry(matrix, [factors](double& entry, Index /*i*/, Index j) { entry *= factors[j]; });
}

void add_scaled(double factor, ConstView from, View<double> to) {
  for_each_entry(to, [=](double& entry, Index i, Index j) { entry += factor * from(i, j); });
}

void subtract_scaled_columns(ConstView from, std::span<const double> factors, View<double> to) {
  for_each_entry(to, [=](double& entry, Index i, Index j) { entry -= factors[j] * from(i, j); });
}

void keep_least(std::span<const double> from, std::span<double> to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = std::min(to[i], from[i]);
}

void to_squared_distances(std::span<double> products, double own, std::span<const double> others) {
  for (std::size_t i = 0; i < products.size(); ++i) products[i] = (own + others[i]) - 2 * products[i];
}

std::vector<double> column_extremes(ConstView matrix, const Ranks& ranks) {
  std::vector<double> extremes(matrix.cols, 0);
  for_each_entry(matrix, [&](double entry, Index /*i*/, Index j) {
    if (std::abs(entry) > std::abs(extremes[j])) extremes[j] = entry;
  });
  if (ranks.size() == 1) return extremes;
  return column_extremes({ranks.gather(extremes).data(), ranks.size(), matrix.cols});
}

std::vector<double> effective_rows(ConstView matrix, const Ranks& ranks) {
  std::vector<double> factors = column_extremes(matrix, ranks);
  for (double& factor : factors) factor = detail::normalizing_factor(std::abs(factor));
  std::vector<double> squares(matrix.cols, 0);
  std::vector<double> fourths(matrix.cols, 0);
  for_each_entry(matrix, [&](double entry, Index /*i*/, Index j) {
    const double square = (entry * factors[j]) * (entry * factors[j]);
    squares[j] += square;
    fourths[j] += square * square;
  });
  ranks.add_up(squares);
  ranks.add_up(fourths);
  for (Index j = 0; j < matrix.cols; ++j) squares[j] *= squares[j] > 0 ? squares[j] / fourths[j] : 0;
  return squares;
}

std::vector<double> column_signs(ConstView matrix) {
  std::vector<double> signs = column_extremes(matrix);
  for (double& sign : signs) sign = sign < 0 ? -1 : 1;
  return signs;
}

std::vector<double> center_columns(View<double> matrix, const Ranks& ranks) {
  std::vector<double> means(matrix.cols, 0);
  // Dividing first keeps the sums from overflowing.
  const double share = 1 / static_cast<double>(ranks.sum(matrix.rows));
  for_each_entry(matrix, [&](double entry, Index /*i*/, Index j) { means[j] += share * entry; });
  ranks.add_up(means);
  for_each_entry(matrix, [&](double& entry, Index /*i*/, Index j) { entry -= means[j]; });
  return means;
}

}  // namespace eigenweave
