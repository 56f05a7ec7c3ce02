#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include "algebra/private_eigen.hpp"
#include "kernels/lapack.hpp"

namespace eigenweave {
namespace {

using kernels::from_private_eigen;
using kernels::to_private_eigen;

constexpr Index smallest_for_lapack = 100;

Spectrum decompose(ConstView matrix, bool with_vectors) {
  if (matrix.rows == 0) return {};
  if (matrix.rows >= smallest_for_lapack) {
    if (auto spectrum = lapack::decompose_symmetric(matrix, with_vectors)) return std::move(*spectrum);
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      to_private_eigen(matrix), with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) throw NoConvergence("the dense eigensolver did not converge");
  return {{solver.eigenvalues().begin(), solver.eigenvalues().end()},
          with_vectors ? from_private_eigen(solver.eigenvectors()) : Array<double>()};
}

// Jacobi after QR. Eigen 3.4.0's faster BDCSVD can crash or deflate wrongly.
SingularTriplets decompose_tall(const Eigen::MatrixXd& matrix) {
  const Index rank = matrix.cols();
  const Eigen::HouseholderQR<Eigen::MatrixXd> qr(matrix);
  const Eigen::MatrixXd square = qr.matrixQR().topRows(rank).triangularView<Eigen::Upper>();
  constexpr int both_sides = Eigen::ComputeFullU | Eigen::ComputeFullV;
#if EIGEN_VERSION_AT_LEAST(3, 4, 90)
  const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner | both_sides> svd(square);
#else
  const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(square, both_sides);
#endif
  Eigen::MatrixXd left = Eigen::MatrixXd::Zero(matrix.rows(), rank);
  left.topRows(rank) = svd.matrixU();
  left.applyOnTheLeft(qr.householderQ());
  return {from_private_eigen(left),
          {svd.singularValues().begin(), svd.singularValues().end()},
          from_private_eigen(svd.matrixV())};
}

}  // namespace

Spectrum decompose_symmetric(ConstView matrix) { return decompose(matrix, true); }

Spectrum reversed(Spectrum spectrum) {
  std::ranges::reverse(spectrum.values);
  for (Index i = 0; i < spectrum.vectors.rows(); ++i) std::ranges::reverse(spectrum.vectors.row(i));
  return spectrum;
}

std::vector<double> symmetric_eigenvalues(ConstView matrix) { return decompose(matrix, false).values; }

SingularTriplets decompose_singular(ConstView matrix) {
  const Index rank = std::min(matrix.rows, matrix.cols);
  if (rank == 0) return {{matrix.rows, 0}, {}, {matrix.cols, 0}};
  if (rank >= smallest_for_lapack / 8) {
    if (auto triplets = lapack::decompose_singular(matrix)) return std::move(*triplets);
  }
  if (matrix.rows >= matrix.cols) return decompose_tall(to_private_eigen(matrix));
  SingularTriplets triplets = decompose_tall(to_private_eigen(matrix.transposed()));
  std::swap(triplets.left, triplets.right);
  return triplets;
}

Array<double> complete_basis(ConstView columns) {
  Eigen::MatrixXd basis = Eigen::MatrixXd::Identity(columns.rows, columns.rows);
  basis.applyOnTheLeft(Eigen::HouseholderQR<Eigen::MatrixXd>(to_private_eigen(columns)).householderQ());
  return from_private_eigen(basis);
}

}  // namespace eigenweave
