#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>
#include <eigenweave/solve/problems.hpp>

// The ways to solve a standard problem, A v = lambda v. The iterations are compiled, and may give up by returning
// nothing.

namespace eigenweave::detail {

/// A strategy's answer, before it is checked.
struct Candidate {
  Array<double> vectors;            ///< Orthonormal, and spanning the wanted eigenvectors.
  std::vector<double> values = {};  ///< Empty unless the vectors are the eigenvectors themselves.
  std::optional<double> next = {};  ///< An estimate of the first eigenvalue that is not wanted.
  double norm = 0;                  ///< An estimate of the operator's.
  Index iterations = 0;
};

using Attempt = std::optional<Candidate>;
using Product = FunctionRef<void(ConstView, View<double>)>;

/// A strategy, and the work after which it gives way. The unit is a product of the matrix with 16 columns of floats.
struct Trial {
  Strategy strategy;
  double budget = HUGE_VAL;
};

inline const char* name_of(Strategy strategy) {
  return std::array{"automatic", "dense", "Lanczos", "block Lanczos", "shift-invert", "multilevel", "filter"}.at(
      static_cast<std::size_t>(strategy));
}

/// Spectra's Lanczos iteration.
Attempt try_lanczos(const Operator& matrix, const Wanted& wanted, const Job& job);

/// The smallest pairs, by Lanczos on `inverse`, which applies (matrix + shift I)^-1.
Attempt try_shift_invert(const Operator& matrix, Product inverse, double shift, Index count, const Job& job);

Attempt try_block_lanczos(const Operator& matrix, const Wanted& wanted, const Job& job);

/// LOBPCG for the smallest pairs, given an approximate inverse. It leaves once it would need more steps than that.
Attempt try_preconditioned(const Operator& matrix, const Wanted& wanted, Product inverse, double steps, const Job& job);

/// Factorises a positive semi-definite matrix of norm near 1, after a slight shift, and gives `use` the product with
/// the inverse and that shift. It declines if the factor would take more multiplications than that.
Attempt with_inverse(const Sparse& matrix, double multiplications, FunctionRef<Attempt(Product, double)> use,
                     const Job& job);

/// Whether that factor fits in memory, and would take no more than a few minutes.
bool has_affordable_factor(const Sparse& matrix, const Job& job);

/// Gives `use` a multigrid cycle of a graph Laplacian. `smooth` is a positive vector that the matrix annihilates.
Attempt with_multigrid(const Sparse& matrix, std::vector<double> smooth, FunctionRef<Attempt(Product)> use,
                       const Job& job);

/// How many vectors a block has, if `count` are wanted.
constexpr Index block_width(Index count, bool preconditioned = false) {
  return 4 * groups_of(4, std::max<Index>(count + 2 + count / 8, preconditioned ? 4 : 8));
}

/// The eigenpairs of a symmetric matrix, from one end inwards.
inline Spectrum decompose_from(End end, ConstView matrix) {
  return end == End::largest ? reversed(decompose_symmetric(matrix)) : decompose_symmetric(matrix);
}

/// Whether the full decomposition is the quickest way, or the only one.
inline bool suits_dense(const Operator& matrix, Index count) { return matrix.free_dimensions() <= 60 + 16 * count; }

inline Candidate decomposed(ConstView matrix, const Wanted& wanted) {
  const Spectrum all = decompose_from(wanted.end, matrix);
  return {.vectors = Array<double>(all.vectors.view().middle_cols(0, wanted.count)),
          .values = {all.values.begin(), all.values.begin() + wanted.count},
          .next = wanted.count < matrix.rows ? std::optional(all.values[wanted.count]) : std::nullopt,
          .norm = std::max(std::abs(all.values.front()), std::abs(all.values.back()))};
}

inline void require_dense_memory(Index size, const Job& job) {
  job.require_memory(6.0 * sizeof(double) * static_cast<double>(size) * static_cast<double>(size),
                     text("a dense eigenproblem of size ", size), "ask for fewer dimensions");
}

/// Forms the matrix on the complement of its null vectors, and decomposes it in full.
inline Attempt try_dense(const Operator& matrix, const Wanted& wanted, const Job& job) {
  require_dense_memory(matrix.size, job);
  const Index nulls = matrix.null_vectors.cols();
  const Array<double> all = complete_basis(nulls > 0 ? matrix.null_vectors.view() : ConstView{nullptr, matrix.size, 0});
  const ConstView basis = all.view().middle_cols(nulls, matrix.size - nulls);
  Array<double> image(basis.rows, basis.cols);
  matrix.apply(basis, image);
  if (nulls == 0) return decomposed(image, wanted);
  Candidate candidate = decomposed(product(basis.transposed(), image, job), wanted);
  candidate.vectors = product(basis, candidate.vectors, job);
  return candidate;
}

}  // namespace eigenweave::detail
