// Operations on tall blocks of vectors, which every strategy uses.

#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/random.hpp>

#include "solve/strategies.hpp"

namespace eigenweave::detail {

void project_out(ConstView basis, View<double> block, const Job& job) {
  if (basis.cols > 0) multiply_add(-1.0, basis, product(basis.transposed(), block, job), block, job);
}

void fill_at_random(View<double> block, std::uint64_t stream, const Job& job) {
  Random random(job.seed(), stream);
  for (Index i = 0; i < block.rows; ++i) {
    for (double& entry : block.row(i)) entry = random.uniform() - 0.5;
  }
}

std::vector<double> column_dots(ConstView left, ConstView right, const Job& job) {
  constexpr Index width = 4;  // Products of narrow strips waste little and run in SIMD.
  std::vector<double> dots;
  for (Index first = 0; first < left.cols; first += width) {
    const Index count = std::min(width, left.cols - first);
    const Array<double> strip =
        product(left.middle_cols(first, count).transposed(), right.middle_cols(first, count), job);
    for (Index j = 0; j < count; ++j) dots.push_back(strip(j, j));
  }
  return dots;
}

Eigenpairs decompose_from(End end, ConstView matrix) {
  Spectrum spectrum = decompose_symmetric(matrix);
  if (end == End::largest) {
    std::ranges::reverse(spectrum.values);
    for (Index i = 0; i < matrix.rows; ++i) std::ranges::reverse(spectrum.vectors.row(i));
  }
  return {std::move(spectrum.values), std::move(spectrum.vectors)};
}

}  // namespace eigenweave::detail
