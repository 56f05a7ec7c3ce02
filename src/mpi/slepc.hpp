#pragma once

#include <memory>

#include <eigenweave/solve/polynomial.hpp>

#include "mpi/halo.hpp"

namespace eigenweave::mpi::detail {

/// A symmetric matrix as PETSc holds it, with SLEPc's solver for it. Each rank has its own vertices' rows of every
/// vector. An error inside those libraries ends the whole job, since the other ranks cannot be told while they are in
/// there.
class SpreadMatrix {
 public:
  /// Takes the own rows of a share's matrix. Starts PETSc and SLEPc for its lifetime, unless the caller has.
  SpreadMatrix(Sparse share, const Halo& halo, const Job& job);
  ~SpreadMatrix();

  void multiply(ConstView in, View<double> out) const;

  /// By Krylov-Schur, the eigenvectors at which a polynomial in the matrix is largest, in the complement of the
  /// orthonormal columns of `known`. Each `turn` starts from another vector. Nothing if they do not converge.
  std::optional<Array<double>> leading_vectors(std::span<const Step> polynomial, ConstView known, Index count,
                                               double tolerance, Index turn) const;

  /// How many vectors it has multiplied.
  Index products() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace eigenweave::mpi::detail
