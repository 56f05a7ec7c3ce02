#include "solve/ordering.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

namespace eigenweave::detail {

std::vector<Vertex> minimum_degree_order(const Sparse& matrix, const Job& job) {
  job.require_memory(40.0 * static_cast<double>(matrix.entries()), "ordering the sparse matrix", "use fewer neighbors");
  // Eigen takes a row without a diagonal entry for a dense one, so the pattern gets them all.
  Eigen::SparseMatrix<char, Eigen::ColMajor, Index> lower(matrix.rows(), matrix.rows());
  lower.reserve(matrix.entries() / 2 + matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    lower.startVec(i);
    lower.insertBack(i, i) = 1;
    for (const Vertex column : matrix.columns_of(i)) {
      if (column > i) lower.insertBack(column, i) = 1;
    }
  }
  lower.finalize();
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, Index> permutation;
  Eigen::AMDOrdering<Index>()(lower.selfadjointView<Eigen::Lower>(), permutation);
  return {permutation.indices().begin(), permutation.indices().end()};
}

}  // namespace eigenweave::detail
