#pragma once

#include <functional>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>

// What the eigensolver is asked, and what it answers.

namespace eigenweave {

/// A v = lambda B v, with both matrices stored in full and B positive definite.
struct DensePencil {
  ConstView a;
  ConstView b = {};  ///< Empty means the identity.
};

/// A positive semi-definite A with both triangles stored, against a diagonal B.
struct SparsePencil {
  Sparse a;
  std::vector<double> b = {};        ///< Empty means the identity.
  bool annihilates_constant = true;  ///< A 1 = 0, and that pair is left out.
};

/// A symmetric matrix known only by its product, against the identity.
struct Operator {
  Index size = 0;
  /// out = A * in, for one or several columns. Both views have contiguous rows, and `out` arrives unset.
  std::function<void(ConstView in, View<double> out)> apply = {};
  /// Whether eight columns cost little more than one, as when the matrix streams from memory.
  bool prefers_blocks = false;
  Array<double> null_vectors = {};  ///< Orthonormal columns that A annihilates. They are left out.
  /// If not 0, more columns than this cost as much in one product as in several, so blocks are kept this narrow.
  Index widest_block = 0;

  Index free_dimensions() const { return size - null_vectors.cols(); }
};

/// The largest a' C b for a' L a = b' R b = 1. This is the pencil [0 C; C' 0] against blockdiag(L, R), whose vectors
/// are [a; b], and one SVD solves it. Values under 1e-7 of the largest are rounding, and are left out.
struct CrossProduct {
  ConstView cross;
  ConstView left = {};   ///< Empty means the identity.
  ConstView right = {};  ///< Empty means the identity.
};

enum class End { smallest, largest };

enum class Strategy { automatic, dense, lanczos, block_lanczos, shift_invert, multilevel, filter };

struct Wanted {
  Index count = 1;
  End end = End::smallest;
  Strategy strategy = Strategy::automatic;  ///< Forcing one is for tests and comparisons; there is then no fallback.
  /// The largest residual, as a share of the matrix's norm. From 1e-6 up, a graph's Laplacian can be solved in float.
  double tolerance = 1e-8;
};

struct Eigenpairs {
  std::vector<double> values;  ///< From the wanted end inwards.
  Array<double> vectors;       ///< One a column, with v' B v = 1 and the entry of largest magnitude positive.
  SolverReport diagnostics = {};
  End end = End::smallest;  ///< The one that was wanted.
};

}  // namespace eigenweave
