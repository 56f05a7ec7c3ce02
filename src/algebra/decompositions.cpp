#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include "algebra/private_eigen.hpp"
#include "kernels/lapack.hpp"
#include "kernels/products.hpp"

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

// The rows R of a pivoted Cholesky factor, if at most half as many as the matrix has give R' R = matrix.
std::optional<Array<double>> low_rank_root(ConstView matrix) {
  Array<double> root(matrix.rows / 2, matrix.rows);
  Array<double> diagonal(matrix.diagonal());
  const std::span<double> left = diagonal.values();
  for (Index rank = 0;; ++rank) {
    const Index pivot = std::ranges::max_element(left) - left.begin();
    if (!(left[pivot] > 1e-15)) return Array<double>(root.view().middle_rows(0, rank));
    if (rank == root.rows()) return {};
    const View<double> row = root.view().middle_rows(rank, 1);
    copy(matrix.middle_rows(pivot, 1), row);
    for (Index k = 0; k < rank; ++k) kernels::add_scaled(-root(k, pivot), &root(k, 0), row.data, row.cols);
    scale(row, 1 / std::sqrt(left[pivot]));
    for (Index j = 0; j < row.cols; ++j) left[j] -= row.data[j] * row.data[j];
  }
}

// Nothing for a matrix of high rank, or one whose negative part the factor missed.
std::optional<Spectrum> low_rank_spectrum(ConstView matrix) {
  const std::optional<Array<double>> root = low_rank_root(matrix);
  if (!root || root->rows() == 0) return {};
  const Array<double> columns(root->view().transposed());
  Array<double> small(root->rows(), root->rows(), 0);
  kernels::multiply_add(1.0, *root, columns, small);
  double missed = -dot(small.values(), small.values());
  for (Index i = 0; i < matrix.rows; ++i) missed += dot(matrix.row(i), matrix.row(i));
  if (std::abs(missed) > 1e-14) return {};
  Spectrum spectrum = reversed(decompose(small, true));
  Array<double> vectors(matrix.rows, root->rows(), 0);
  kernels::multiply_add(1.0, columns, spectrum.vectors, vectors);
  return Spectrum{std::move(spectrum.values), orthonormal_basis(vectors)};
}

}  // namespace

Spectrum positive_spectrum(ConstView matrix, double floor) {
  std::optional<Spectrum> spectrum = low_rank_spectrum(matrix);
  if (!spectrum) spectrum = reversed(decompose(matrix, true));
  std::erase_if(spectrum->values, [floor](double value) { return !(value > floor); });
  return {spectrum->values, Array<double>(spectrum->vectors.view().middle_cols(0, std::ssize(spectrum->values)))};
}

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

Array<double> orthonormal_basis(ConstView columns, Index count) {
  Eigen::MatrixXd basis = Eigen::MatrixXd::Identity(columns.rows, count);
  basis.applyOnTheLeft(Eigen::HouseholderQR<Eigen::MatrixXd>(to_private_eigen(columns)).householderQ());
  return from_private_eigen(basis);
}

}  // namespace eigenweave
