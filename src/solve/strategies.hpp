#pragma once

#include <optional>
#include <span>

#include <eigenweave/solve/eigensolver.hpp>

// What the solver's strategies share. Each works on a standard problem and may give up by returning nothing.

namespace eigenweave::detail {

/// A strategy's answer, before it is checked.
struct Candidate {
  Array<double> vectors;       ///< Orthonormal, and spanning the wanted eigenvectors.
  std::optional<double> next;  ///< An estimate of the first eigenvalue that is not wanted.
  double norm = 0;             ///< An estimate of the operator's.
  Index iterations = 0;
};

using Attempt = std::optional<Candidate>;
using Product = FunctionRef<void(ConstView, View<double>)>;

/// Forms the matrix and decomposes it in full.
Attempt try_dense(const Operator& matrix, const Wanted& wanted, const Job& job);

/// Spectra's Lanczos iteration, which gives up after about `budget` products.
Attempt try_lanczos(const Operator& matrix, const Wanted& wanted, Index budget, const Job& job);

/// The smallest pairs, by Lanczos on `inverse`, which applies (matrix + shift I)^-1.
Attempt try_shift_invert(const Operator& matrix, Product inverse, double shift, Index count, const Job& job);

/// Block Lanczos; or, given an approximate inverse, LOBPCG for the smallest pairs.
Attempt try_blocks(const Operator& matrix, const Wanted& wanted, std::optional<Product> preconditioner, const Job& job);

/// How many vectors a block has, if `count` are wanted.
constexpr Index block_width(Index count, bool preconditioned = false) {
  return 4 * groups_of(4, std::max<Index>(count + 2 + count / 8, preconditioned ? 4 : 8));
}

/// Whether the full decomposition is the quickest way, or the only one.
bool suits_dense(const Operator& matrix, Index count);

/// Runs `attempt` on each strategy in turn, or on the forced one, until an answer has small true residuals.
Eigenpairs first_that_converges(const Operator& matrix, Wanted wanted, std::span<const Strategy> order,
                                FunctionRef<Attempt(const Wanted&)> attempt, Job& job);

/// Removes from `block` its part in the span of the orthonormal `basis`.
void project_out(ConstView basis, View<double> block, const Job& job);

void fill_at_random(View<double> block, std::uint64_t stream, const Job& job);

/// The dot products of matching columns.
std::vector<double> column_dots(ConstView left, ConstView right, const Job& job);

/// The eigenpairs of a symmetric matrix, from one end inwards.
Eigenpairs decompose_from(End end, ConstView matrix);

}  // namespace eigenweave::detail
