#pragma once

#include <Eigen/Core>

// Reference answers from Eigen's own solvers, which are compiled once.

struct ReferencePairs {
  Eigen::VectorXd values;  ///< Ascending.
  Eigen::MatrixXd vectors;
};

/// A v = lambda B v, with v' B v = 1.
ReferencePairs reference_pairs(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

struct ReferenceSvd {
  Eigen::VectorXd values;  ///< Descending.
  Eigen::MatrixXd left;
};

ReferenceSvd reference_svd(const Eigen::MatrixXd& matrix);

/// With each column's entry of largest magnitude positive.
inline Eigen::MatrixXd signed_columns(Eigen::MatrixXd matrix) {
  for (Eigen::Index j = 0; j < matrix.cols(); ++j) {
    if (-matrix.col(j).minCoeff() > matrix.col(j).maxCoeff()) matrix.col(j) *= -1;
  }
  return matrix;
}
