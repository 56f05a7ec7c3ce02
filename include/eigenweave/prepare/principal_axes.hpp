#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/input/centered.hpp>
#include <eigenweave/prepare/affine_map.hpp>
#include <eigenweave/solve/dense_problems.hpp>

// The leading eigenpairs of Z' Z for centred data Z, from the smaller of Z' Z and Z Z'. The values are sums of squares,
// and the vectors are orthonormal axes. Z must not be zero.

namespace eigenweave {

namespace detail {

constexpr Index largest_dense_gram = 2500;
constexpr double reliable_share = 1e-10;  // Of the largest eigenvalue. A smaller one has lost most of its digits.
constexpr double rounding_share = 1e-13;

/// Z Z' would need every row in one place.
inline bool is_tall(const Centered& matrix, const Job& job) {
  return matrix.cols() <= matrix.rows() || job.ranks().size() > 1;
}

/// The variance along the last wanted axis over that along the last of a block, which sets an iteration's pace. The
/// axes come from one sample of rows and the variances from another, so that neither noise nor outliers feign a gap.
inline double estimated_gap(const Centered& matrix, Index count, Index width, const Job& job) {
  const Index half = 8 * width;
  Array<double> sample(2 * half, matrix.cols());
  const std::vector<Vertex> rows = Random(job.seed()).sample(matrix.rows(), sample.rows());
  for (Index i = 0; i < sample.rows(); ++i) matrix.read(rows[i], 0, sample.view().middle_rows(i % 2 * half + i / 2, 1));
  const ConstView fitted = sample.view().middle_rows(0, half);
  const Spectrum pairs = decompose_from(End::largest, gram(fitted.transposed(), job));
  const Array<double> axes = product(fitted.transposed(), pairs.vectors.view().middle_cols(0, width), job);
  const Array<double> scores = product(sample.view().middle_rows(half, half), axes, job);
  std::vector<double> variances = column_dots(scores, scores, job);
  // Few rows add a floor of sampling noise to every eigenvalue.
  const double floor = sum_of(pairs.values) / static_cast<double>(matrix.rows());
  for (Index k = 0; k < width; ++k) variances[k] = floor + (pairs.values[k] > 0 ? variances[k] / pairs.values[k] : 0);
  const std::vector<Vertex> order = least_first(variances, width);
  return variances[order[width - count]] / variances[order[0]];
}

/// An iteration reads the data once a step. That beats forming the products if they are many, or the steps few.
inline bool prefers_iteration(const Centered& matrix, Index size, Index count, const Job& job) {
  if (size < 10 * count) return false;
  if (size > (matrix.is_sparse() ? 300 : largest_dense_gram)) return true;
  if (job.ranks().size() > 1) return false;  // They must all choose alike.
  if (!job.fits_in_memory(32.0 * static_cast<double>(size * size))) return true;
  const Index width = block_width(count);
  const double affordable_steps = static_cast<double>(size) / static_cast<double>(4 * width + 20);
  if (affordable_steps < 6 || matrix.rows() < 16 * width) return false;
  // Each step of Lanczos gains this many of the 21 natural digits that are needed.
  const double gain = std::acosh(2 * estimated_gap(matrix, count, width, job) - 1);
  return 2 + 21 / gain < affordable_steps;
}

inline Eigenpairs gram_eigenpairs(const Centered& matrix, Index count, const Job& job) {
  const bool tall = is_tall(matrix, job);
  const Index size = tall ? matrix.cols() : matrix.rows();
  const Wanted wanted{.count = std::min(size, count),
                      .end = End::largest,
                      .tolerance = job.ranks().all(matrix.came_as_floats()) ? 1e-6 : 1e-8};
  if (prefers_iteration(matrix, size, wanted.count, job)) {
    const auto apply = [&](ConstView in, View<double> out) {
      const Array<double> image =
          tall ? matrix.column_products_times(in, job) : matrix.times(matrix.transposed_times(in, job), job);
      copy(image.view(), out);
    };
    return solve(
        Operator{.size = size, .apply = apply, .prefers_blocks = true, .widest_block = matrix.is_sparse() ? 8 : 0},
        wanted, job);
  }
  job.require_memory(8.0 * static_cast<double>(size) * static_cast<double>(4 * size + matrix.cols()),
                     "principal component analysis", "reduce the columns first, with pca and a few dimensions");
  return solve(DensePencil{tall ? matrix.column_products(job) : matrix.row_products(job)}, wanted, job);
}

/// One axis for each value that is left.
inline Eigenpairs as_axes(const Centered& matrix, Eigenpairs pairs, const Job& job) {
  const ConstView kept = pairs.vectors.view().middle_cols(0, std::ssize(pairs.values));
  pairs.vectors = is_tall(matrix, job) ? Array<double>(kept) : matrix.transposed_times(kept, job);
  if (!is_tall(matrix, job)) scale_columns(pairs.vectors, powers(pairs.values, -0.5));
  return with_signs(std::move(pairs));
}

/// Beside a column such as a timestamp, the other columns' variance drowns in the rounding of Z' Z. It is still there
/// in Z, so the search goes on in the complement of the axes found. Returns whether that gave any.
inline bool extend(Eigenpairs& found, const Centered& matrix, std::span<const double> variances, Index count,
                   const Job& job) {
  const Index known = found.vectors.cols();
  const Array<double> basis = complete_basis(found.vectors);
  const ConstView complement = basis.view().middle_cols(known, basis.cols() - known);
  const Eigenpairs rest = solve(DensePencil{job.ranks().sum(gram(matrix.times(complement, job), job))},
                                {count - known, End::largest, Strategy::dense}, job);
  const Array<double> axes = product(complement, rest.vectors, job);
  Array<double> weighted = axes;
  scale_rows(weighted, variances);
  const std::vector<double> uncancelled = column_dots(axes, weighted, job);  // What the columns would give alone.
  const auto rows = static_cast<double>(job.ranks().sum(matrix.rows()));
  Index more = 0;
  for (; more < axes.cols(); ++more) {
    const double scale = rounding_share * found.values.front() + uncancelled[more] * rows;
    if (rest.values[more] <= std::max(rounding_share * scale, reliable_share * rest.values.front())) break;
    found.values.push_back(rest.values[more]);
  }
  const ConstView added = axes.view().middle_cols(0, more);
  found.vectors = Array<double>(stack_rows(found.vectors.view().transposed(), added.transposed()).view().transposed());
  found.diagnostics.eigengap.reset();
  return more > 0;
}

}  // namespace detail

/// The first `count` axes, or as many as stand out from rounding. A large matrix then needs neither Z' Z nor Z Z'.
/// `variances` are those of Z's columns.
inline Eigenpairs leading_axes(const Centered& matrix, std::span<const double> variances, Index count, const Job& job) {
  Eigenpairs pairs = detail::gram_eigenpairs(matrix, count, job);
  const Index varying = std::count_if(variances.begin(), variances.end(), [](double variance) { return variance > 0; });
  const Index possible = std::min({std::ssize(pairs.values), job.ranks().sum(matrix.rows()) - 1, varying});
  const bool may_extend = matrix.cols() <= detail::largest_dense_gram && !matrix.is_sparse();
  detail::drop_below(may_extend ? detail::reliable_share : detail::rounding_share, pairs.values);
  pairs = detail::as_axes(matrix, std::move(pairs), job);
  for (bool more = may_extend; more && pairs.vectors.cols() < possible;) {
    more = detail::extend(pairs, matrix, variances, possible, job);
  }
  return pairs;
}

/// The fewest axes that hold the share `energy` of the variance. A share of 1 takes at `most` so many.
inline Eigenpairs axes_holding(const Centered& matrix, std::span<const double> variances, double energy, Index most,
                               const Job& job) {
  if (energy == 1) return leading_axes(matrix, variances, std::min(most, matrix.cols()), job);
  Eigenpairs pairs = detail::gram_eigenpairs(matrix, matrix.cols(), job);
  std::vector<double>& values = pairs.values;
  detail::drop_below(detail::reliable_share, values);
  const double wanted = energy * sum_of(values);
  std::size_t kept = 0;
  for (double reached = 0; reached < wanted && kept < values.size(); ++kept) reached += values[kept];
  values.resize(kept);
  return detail::as_axes(matrix, std::move(pairs), job);
}

/// The map onto the first principal axes, with unit-norm weights and its loadings. Any that `axes` lacks are zero.
inline AffineMap principal_map(Centering centering, std::span<const double> variances, const Eigenpairs& axes,
                               Index dimensions, Index rows, const Job& job) {
  Array<double> weights(axes.vectors.rows(), dimensions, 0);
  const Index found = std::min(dimensions, axes.vectors.cols());
  copy(axes.vectors.view().middle_cols(0, found), weights.view().middle_cols(0, found));
  Array<double> products = weights;
  scale_columns(products.view().middle_cols(0, found), axes.values);
  Array<double> loadings = loadings_from(std::move(products), weights, variances, rows, job);
  return {std::move(centering), std::move(weights), std::move(loadings)};
}

}  // namespace eigenweave
