#pragma once

#include <vector>

#include <eigenweave/algebra/sparse.hpp>

namespace eigenweave::detail {

/// Consecutive rows of a Cholesky factor that are stored as one dense panel.
struct Supernode {
  Vertex first = 0;
  Vertex width = 0;
  std::vector<Vertex> boundary = {};  ///< The later columns in which these rows have entries, ascending.
  std::vector<Vertex> children = {};

  Index panel_cols() const { return width + std::ssize(boundary); }
  double multiplications() const;
};

/// The shape of a sparse Cholesky factor, which tells its cost before it is paid.
struct Elimination {
  std::vector<Vertex> order;  ///< The row eliminated at each step. Supernodes speak of steps.
  std::vector<Vertex> step_of_row;
  std::vector<Supernode> supernodes;  ///< Every subtree is consecutive and ends with its root.

  /// It is left unfinished once its multiplications exceed `most`.
  Elimination(const Sparse& matrix, double most, const Job& job);

  double multiplications() const;
  double bytes() const;
};

}  // namespace eigenweave::detail
