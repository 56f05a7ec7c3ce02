#include <eigenweave/model/principal_axes.hpp>

#include <cmath>
#include <numeric>

#include <eigenweave/core/dense_algebra.hpp>
#include <eigenweave/solve/eigensolver.hpp>

namespace eigenweave {
namespace {

bool is_tall(const Centered& matrix) { return matrix.cols() <= matrix.rows(); }

// An iteration reads the data some tens of times, which beats forming the products only when they are many.
bool prefers_iteration(const Centered& matrix, Index count, const Job& job) {
  const Index size = std::min(matrix.rows(), matrix.cols());
  if (size < 10 * count) return false;
  return size > (matrix.is_sparse() ? 300 : 2500) || !job.fits_in_memory(32.0 * static_cast<double>(size * size));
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

void apply_limits(std::vector<double>& values, const AxisLimits& limits) {
  std::erase_if(values, [floor = limits.floor * values.front()](double value) { return value <= floor; });
  if (limits.energy >= 1) return;
  const double wanted = limits.energy * std::accumulate(values.begin(), values.end(), 0.0);
  std::size_t kept = 0;
  for (double reached = 0; reached < wanted && kept < values.size(); ++kept) reached += values[kept];
  values.resize(kept);
}

}  // namespace

PrincipalAxes principal_axes(const Centered& matrix, const AxisLimits& limits, Job& job) {
  auto [values, vectors] = gram_eigenpairs(matrix, limits.count, job);
  apply_limits(values, limits);
  const ConstView kept = vectors.view().middle_cols(0, std::ssize(values));
  Array<double> axes = is_tall(matrix) ? Array<double>(kept) : matrix.transposed_times(kept, job);
  std::vector<double> factors = column_signs(axes);
  for (Index k = 0; k < kept.cols && !is_tall(matrix); ++k) factors[k] /= std::sqrt(values[k]);
  scale_columns(axes, factors);
  return {std::move(axes), std::move(values)};
}

}  // namespace eigenweave
