#include <eigenweave/model/principal_axes.hpp>

#include <cmath>
#include <numeric>
#include <optional>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/solve/eigensolver.hpp>

namespace eigenweave {
namespace {

constexpr Index largest_dense_gram = 2500;
constexpr double reliable_share = 1e-10;  // Of the largest eigenvalue. A smaller one has lost most of its digits.
constexpr double rounding_share = 1e-13;

bool is_tall(const Centered& matrix) { return matrix.cols() <= matrix.rows(); }

// The variance along the last wanted axis over that along the last of a block, which sets an iteration's pace. The
// axes come from one sample of rows and the variances from another, so that neither noise nor outliers feign a gap.
double estimated_gap(const Centered& matrix, Index count, Index width, const Job& job) {
  const Index half = 8 * width;
  Array<double> sample(2 * half, matrix.cols());
  const std::vector<Vertex> rows = Random(job.seed()).sample(matrix.rows(), sample.rows());
  for (Index i = 0; i < sample.rows(); ++i) matrix.read(rows[i], 0, sample.view().middle_rows(i % 2 * half + i / 2, 1));
  const ConstView fitted = sample.view().middle_rows(0, half);
  const Spectrum pairs = detail::decompose_from(End::largest, gram(fitted.transposed(), job));
  const Array<double> axes = product(fitted.transposed(), pairs.vectors.view().middle_cols(0, width), job);
  const Array<double> scores = product(sample.view().middle_rows(half, half), axes, job);
  std::vector<double> variances = column_dots(scores, scores, job);
  // Few rows add a floor of sampling noise to every eigenvalue.
  const double floor = std::reduce(pairs.values.begin(), pairs.values.end()) / static_cast<double>(matrix.rows());
  for (Index k = 0; k < width; ++k) variances[k] = floor + (pairs.values[k] > 0 ? variances[k] / pairs.values[k] : 0);
  std::ranges::sort(variances, std::greater{});
  return variances[count - 1] / variances.back();
}

// An iteration reads the data once a step. That beats forming the products if they are many, or the steps few.
bool prefers_iteration(const Centered& matrix, Index count, const Job& job) {
  const Index size = std::min(matrix.rows(), matrix.cols());
  if (size < 10 * count) return false;
  if (size > (matrix.is_sparse() ? 300 : largest_dense_gram) ||
      !job.fits_in_memory(32.0 * static_cast<double>(size * size)))
    return true;
  const Index width = detail::block_width(count);
  const double affordable_steps = static_cast<double>(size) / static_cast<double>(4 * width + 20);
  if (affordable_steps < 6 || matrix.rows() < 16 * width) return false;
  // Each step of Lanczos gains this many of the 21 natural digits that are needed.
  const double gain = std::acosh(2 * estimated_gap(matrix, count, width, job) - 1);
  return 2 + 21 / gain < affordable_steps;
}

// Eigenpairs of the smaller of the two Gram matrices, descending.
Eigenpairs gram_eigenpairs(const Centered& matrix, std::optional<Index> count, Job& job) {
  const Index size = std::min(matrix.rows(), matrix.cols());
  const Wanted wanted{.count = std::min(size, count.value_or(size)), .end = End::largest};
  if (prefers_iteration(matrix, wanted.count, job)) {
    const auto apply = [&](ConstView in, View<double> out) {
      const Array<double> image =
          is_tall(matrix) ? matrix.column_products_times(in, job) : matrix.times(matrix.transposed_times(in, job), job);
      copy(image.view(), out);
    };
    Eigenpairs pairs =
        solve(Operator{.size = size, .apply = apply, .prefers_blocks = !matrix.is_sparse()}, wanted, job);
    job.report().solver = pairs.diagnostics;
    return pairs;
  }
  job.require_memory(8.0 * static_cast<double>(size) * static_cast<double>(4 * size + matrix.cols()),
                     "principal component analysis", "reduce the columns first, with pca and a few dimensions");
  const Array<double> products = is_tall(matrix) ? matrix.column_products(job) : matrix.row_products(job);
  Eigenpairs pairs = solve(DensePencil{.a = products}, wanted, job);
  job.report().solver = pairs.diagnostics;
  return pairs;
}

// One axis for each value that is left.
PrincipalAxes axes_of(const Centered& matrix, Eigenpairs pairs, const Job& job) {
  const ConstView kept = pairs.vectors.view().middle_cols(0, std::ssize(pairs.values));
  Array<double> axes = is_tall(matrix) ? Array<double>(kept) : matrix.transposed_times(kept, job);
  std::vector<double> factors = column_signs(axes);
  for (Index k = 0; k < kept.cols && !is_tall(matrix); ++k) factors[k] /= std::sqrt(pairs.values[k]);
  scale_columns(axes, factors);
  return {std::move(axes), std::move(pairs.values)};
}

// Beside a column such as a timestamp, the other columns' variance drowns in the rounding of Z' Z. It is still there
// in Z, so the search goes on in the complement of the axes found. Returns whether that gave any.
bool extend(PrincipalAxes& found, const Centered& matrix, std::span<const double> variances, Index count, Job& job) {
  const Index known = found.axes.cols();
  const Array<double> basis = complete_basis(found.axes);
  const ConstView complement = basis.view().middle_cols(known, basis.cols() - known);
  const Spectrum rest = decompose_symmetric(gram(matrix.times(complement, job), job));
  const Array<double> axes = product(complement, rest.vectors, job);
  Array<double> wider(axes.rows(), count);
  copy(found.axes.view(), wider.view().middle_cols(0, known));
  std::vector<double>& sums = found.sums_of_squares;
  for (Index k = axes.cols() - 1; k >= 0 && std::ssize(sums) < count; --k) {
    double uncancelled = rounding_share * sums.front();
    for (Index j = 0; j < axes.rows(); ++j)
      uncancelled += axes(j, k) * axes(j, k) * variances[j] * static_cast<double>(matrix.rows());
    if (rest.values[k] <= std::max(rounding_share * uncancelled, reliable_share * rest.values.back())) break;
    copy(axes.view().middle_cols(k, 1), wider.view().middle_cols(std::ssize(sums), 1));
    sums.push_back(rest.values[k]);
  }
  found.axes = Array<double>(wider.view().middle_cols(0, std::ssize(sums)));
  scale_columns(found.axes, column_signs(found.axes));
  return found.axes.cols() > known;
}

}  // namespace

PrincipalAxes axes_holding(const Centered& matrix, double energy, Job& job) {
  Eigenpairs pairs = gram_eigenpairs(matrix, {}, job);
  std::vector<double>& values = pairs.values;
  detail::drop_below(reliable_share, values);
  if (energy < 1) {
    const double wanted = energy * std::accumulate(values.begin(), values.end(), 0.0);
    std::size_t kept = 0;
    for (double reached = 0; reached < wanted && kept < values.size(); ++kept) reached += values[kept];
    values.resize(kept);
  }
  return axes_of(matrix, std::move(pairs), job);
}

PrincipalAxes leading_axes(const Centered& matrix, std::span<const double> variances, Index count, Job& job) {
  Eigenpairs pairs = gram_eigenpairs(matrix, count, job);
  const Index possible = std::min(std::ssize(pairs.values), matrix.rows() - 1);
  const bool may_extend = matrix.cols() <= largest_dense_gram && !matrix.is_sparse();
  detail::drop_below(may_extend ? reliable_share : rounding_share, pairs.values);
  PrincipalAxes found = axes_of(matrix, std::move(pairs), job);
  for (bool more = may_extend; more && found.axes.cols() < possible;) {
    job.report().solver.eigengap.reset();
    more = extend(found, matrix, variances, possible, job);
  }
  return found;
}

}  // namespace eigenweave
