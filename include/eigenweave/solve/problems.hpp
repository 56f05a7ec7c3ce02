#pragma once

#include <functional>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>

// What the eigensolver is asked, and what it answers.

namespace eigenweave {

/// A v = lambda B v, with both matrices stored in full and B positive definite.
struct DensePencil {
  ConstView a;       ///< The symmetric matrix A.
  ConstView b = {};  ///< The matrix B. Empty means the identity.
};

/// A positive semi-definite A with both triangles stored, against a diagonal B.
struct SparsePencil {
  Sparse a;                          ///< The matrix A, such as a graph's Laplacian.
  std::vector<double> b = {};        ///< B's diagonal, all positive. Empty means the identity.
  bool annihilates_constant = true;  ///< Whether A's rows sum to 0. The constant eigenvector is then left out.
};

/// A symmetric matrix known only by its product, against the identity.
struct Operator {
  Index size = 0;  ///< The rows of the matrix, and its columns.
  /// out = A * in, for one or several columns. Both views have contiguous rows, and `out` arrives unset.
  std::function<void(ConstView in, View<double> out)> apply = {};
  /// Whether eight columns cost little more than one, as when the matrix streams from memory.
  bool prefers_blocks = false;
  Array<double> null_vectors = {};  ///< Orthonormal columns that A annihilates. They are left out.
  /// If not 0, more columns than this cost as much in one product as in several, so blocks are kept this narrow.
  Index widest_block = 0;

  /// How many eigenpairs there are besides the null vectors.
  Index free_dimensions() const { return size - null_vectors.cols(); }
};

/// The largest a' C b for a' L a = b' R b = 1. This is the pencil [0 C; C' 0] against blockdiag(L, R), whose vectors
/// are [a; b], and one SVD solves it. Values under 1e-7 of the largest are rounding, and are left out.
struct CrossProduct {
  ConstView cross;       ///< The matrix C, of any shape.
  ConstView left = {};   ///< L, positive definite and as tall as C. Empty means the identity.
  ConstView right = {};  ///< R, positive definite and as wide as C. Empty means the identity.
};

/// The side of the spectrum from which eigenpairs are taken.
enum class End {
  smallest,  ///< The lowest eigenvalues, ascending.
  largest    ///< The highest eigenvalues, descending.
};

/// How solve() looks for eigenpairs.
enum class Strategy {
  automatic,      ///< Tries those that apply, the cheapest first, until one passes the residual check.
  dense,          ///< Decomposes the whole matrix: for small problems, or many pairs.
  lanczos,        ///< Iterates on one vector at a time: for operators in general.
  block_lanczos,  ///< Iterates on several vectors at once: for matrices that stream from memory.
  shift_invert,   ///< Iterates with a sparse Cholesky factor: for LLE's matrices, and graphs with small separators.
  multilevel,     ///< Preconditioned LOBPCG: for Laplacians of deep graphs, such as large sheets.
  filter          ///< Polynomial filtering of a block: for Laplacians of shallow graphs, such as networks.
};

/// Which eigenpairs solve() is to find, and how well.
struct Wanted {
  Index count = 1;          ///< How many pairs. Fewer come back if the problem has fewer.
  End end = End::smallest;  ///< The side of the spectrum to take them from.
  /// The way to solve it. Forcing one is for tests and comparisons; there is then no fallback.
  Strategy strategy = Strategy::automatic;
  /// The largest residual, as a share of the matrix's norm. From 1e-6 up, a graph's Laplacian can be solved in float.
  double tolerance = 1e-8;
};

/// The answer of solve(), checked against its true residuals.
struct Eigenpairs {
  std::vector<double> values;  ///< The eigenvalues, from the wanted end inwards.
  /// The eigenvectors, one a column, with v' B v = 1 and the entry of largest magnitude positive.
  Array<double> vectors;
  SolverReport diagnostics = {};  ///< The strategy that succeeded, and its residuals.
  End end = End::smallest;        ///< The side of the spectrum that the pairs come from.
};

}  // namespace eigenweave
