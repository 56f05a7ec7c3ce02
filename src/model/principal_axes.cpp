#include <eigenweave/model/principal_axes.hpp>

#include <cmath>
#include <numeric>
#include <optional>

#include <eigenweave/core/dense_algebra.hpp>
#include <eigenweave/solve/eigensolver.hpp>

namespace eigenweave {
namespace {

constexpr Index largest_dense_gram = 2500;
constexpr double reliable_share = 1e-10;  // Of the largest eigenvalue. A smaller one has lost most of its digits.
constexpr double rounding_share = 1e-13;

bool is_tall(const Centered& matrix) { return matrix.cols() <= matrix.rows(); }

// An iteration reads the data some tens of times, which beats forming the products only when they are many.
bool prefers_iteration(const Centered& matrix, Index count, const Job& job) {
  const Index size = std::min(matrix.rows(), matrix.cols());
  if (size < 10 * count) return false;
  return size > (matrix.is_sparse() ? 300 : largest_dense_gram) ||
         !job.fits_in_memory(32.0 * static_cast<double>(size * size));
}

// Eigenpairs of the smaller of the two Gram matrices, descending.
Eigenpairs gram_eigenpairs(const Centered& matrix, std::optional<Index> count, Job& job) {
  const Index size = std::min(matrix.rows(), matrix.cols());
  const Wanted wanted{.count = std::min(size, count.value_or(size)), .end = End::largest};
  if (prefers_iteration(matrix, wanted.count, job)) {
    const auto apply = [&](ConstView in, View<double> out) {
      const Array<double> image = is_tall(matrix) ? matrix.transposed_times(matrix.times(in, job), job)
                                                  : matrix.times(matrix.transposed_times(in, job), job);
      copy(image.view(), out);
    };
    return solve(Operator{.size = size, .apply = apply, .prefers_blocks = !matrix.is_sparse()}, wanted, job);
  }
  job.require_memory(8.0 * static_cast<double>(size) * static_cast<double>(4 * size + matrix.cols()),
                     "principal component analysis", "reduce the columns first, with pca and a few dimensions");
  const Array<double> products = is_tall(matrix) ? matrix.column_products(job) : matrix.row_products(job);
  if (count) return solve(DensePencil{.a = products}, wanted, job);
  Spectrum spectrum = decompose_symmetric(products);
  std::reverse(spectrum.values.begin(), spectrum.values.end());
  for (Index i = 0; i < size; ++i) std::reverse(spectrum.vectors.row(i).begin(), spectrum.vectors.row(i).end());
  return {std::move(spectrum.values), std::move(spectrum.vectors)};
}

void drop_below(double share, std::vector<double>& values) {
  std::erase_if(values, [floor = share * values.front()](double value) { return value <= floor; });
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
  drop_below(reliable_share, values);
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
  drop_below(may_extend ? reliable_share : rounding_share, pairs.values);
  PrincipalAxes found = axes_of(matrix, std::move(pairs), job);
  for (bool more = may_extend; more && found.axes.cols() < possible;) {
    job.report().solver.eigengap.reset();
    more = extend(found, matrix, variances, possible, job);
  }
  return found;
}

}  // namespace eigenweave
