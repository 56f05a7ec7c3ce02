#pragma once

#include <functional>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>

// The generalized symmetric eigensolver: a few pairs of A v = lambda B v, with B positive definite. It picks its own
// strategy, finds every copy of a repeated eigenvalue, and checks true residuals. It returns min(count, size) pairs,
// where the size leaves out known null vectors, and fills in the job's solver report. It throws NoConvergence only
// after every strategy that applies has failed.

namespace eigenweave {

enum class End { smallest, largest };

enum class Strategy { automatic, dense, lanczos, block_lanczos, shift_invert, multilevel };

struct Wanted {
  Index count = 1;
  End end = End::smallest;
  Strategy strategy = Strategy::automatic;  ///< Forcing one is for tests and comparisons; there is then no fallback.
};

struct Eigenpairs {
  std::vector<double> values;  ///< From the wanted end inwards.
  Array<double> vectors;       ///< One a column, with v' B v = 1 and the entry of largest magnitude positive.
};

/// Both matrices stored in full. Refuses a B that is not positive definite.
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
};

Eigenpairs solve(const DensePencil& pencil, const Wanted& wanted, Job& job);
Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, Job& job);
Eigenpairs solve(const Operator& matrix, const Wanted& wanted, Job& job);

}  // namespace eigenweave
