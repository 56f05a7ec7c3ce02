#pragma once

#include <Eigen/Core>

#include <eigenweave/core/array.hpp>

// Eigen for compiled code, where the build renames its namespace to keep it apart from the user's.

namespace eigenweave::kernels {

inline Eigen::MatrixXd to_private_eigen(ConstView view) {
  Eigen::MatrixXd matrix(view.rows, view.cols);
  copy(view, View<double>{matrix.data(), view.rows, view.cols, 1, view.rows});
  return matrix;
}

inline Array<double> from_private_eigen(const Eigen::MatrixXd& matrix) {
  return Array<double>(ConstView{matrix.data(), matrix.rows(), matrix.cols(), 1, matrix.rows()});
}

}  // namespace eigenweave::kernels
