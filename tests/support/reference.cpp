#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "support/reference.hpp"

ReferencePairs reference_pairs(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd> solver(a, b);
  return {solver.eigenvalues(), signed_columns(solver.eigenvectors())};
}

ReferenceSvd reference_svd(const Eigen::MatrixXd& matrix) {
#if EIGEN_VERSION_AT_LEAST(3, 4, 90)
  const Eigen::JacobiSVD<Eigen::MatrixXd, int{Eigen::HouseholderQRPreconditioner} | Eigen::ComputeThinU> svd(matrix);
#else
  const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::HouseholderQRPreconditioner> svd(matrix, Eigen::ComputeThinU);
#endif
  return {svd.singularValues(), svd.matrixU()};
}
