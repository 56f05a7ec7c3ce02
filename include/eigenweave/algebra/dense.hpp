#pragma once

#include <optional>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/job.hpp>

// Dense linear algebra, compiled once. Large work goes to BLAS and LAPACK when the build has them; small work, and any
// inside a parallel loop, goes to our SIMD kernels and Eigen. Views may have any strides unless a comment says
// otherwise.

namespace eigenweave {

/// Adds factor * left * right to `out`.
/// @{
void multiply_add(double factor, ConstView left, ConstView right, View<double> out, const Job& job);
void multiply_add(float factor, View<const float> left, View<const float> right, View<float> out, const Job& job);
/// @}

/// The matrix left * right.
Array<double> product(ConstView left, ConstView right, const Job& job);

/// Adds factor * matrix' * matrix to `out` on and above the diagonal, at half a product's cost. Entries below the
/// diagonal become unspecified. `out` needs contiguous rows.
void add_upper_gram(double factor, ConstView matrix, View<double> out, const Job& job);

/// Copies the upper triangle to the lower.
void mirror_upper(View<double> matrix);

/// The inner products of the columns, matrix' * matrix, with both triangles filled.
Array<double> gram(ConstView matrix, const Job& job);

/// Cholesky's elimination of the first rows of a symmetric matrix: `rows` holds those rows, contiguous, and from the
/// diagonal rightwards becomes the same rows of U, where U' U is the matrix. False unless every pivot is positive.
[[nodiscard]] bool factor_upper(View<double> rows, const Job& job);

/// The upper Cholesky factor U, or nothing unless the matrix is positive definite by more than rounding.
std::optional<Array<double>> definite_factor(ConstView matrix, const Job& job);

/// Which system solve_triangular() solves with an upper triangle U.
enum class Triangle {
  upper,            ///< U x = b, by back substitution.
  upper_transposed  ///< U' x = b, by forward substitution.
};

/// Replaces `right`, which needs contiguous rows, by U^-1 right or U'^-1 right.
void solve_triangular(ConstView upper, Triangle which, View<double> right, const Job& job);

/// Replaces `right` by (matrix + ridge I)^-1 right. False, with `right` as it was, if the matrix has a negative part.
[[nodiscard]] bool solve_ridged(ConstView matrix, double ridge, std::span<double> right, const Job& job);

/// Eigenpairs of a dense symmetric matrix.
struct Spectrum {
  std::vector<double> values;  ///< The eigenvalues, in the order of the vectors.
  Array<double> vectors;       ///< The orthonormal eigenvectors, one a column.
};

/// Every eigenpair of a symmetric matrix, ascending.
Spectrum decompose_symmetric(ConstView matrix);
/// The pairs with values above `floor`, descending, of a symmetric matrix of size near 1. A low rank makes it cheap.
Spectrum positive_spectrum(ConstView matrix, double floor);

/// A spectrum's pairs in the opposite order.
Spectrum reversed(Spectrum spectrum);

/// Every eigenvalue of a symmetric matrix, ascending, without the vectors.
std::vector<double> symmetric_eigenvalues(ConstView matrix);

/// A singular value decomposition: matrix = left * diag(values) * right'.
struct SingularTriplets {
  Array<double> left;          ///< Orthonormal columns, as tall as the matrix.
  std::vector<double> values;  ///< The min(rows, cols) singular values, descending.
  Array<double> right;         ///< Orthonormal columns, as tall as the matrix is wide.
};

/// The thin singular value decomposition of a matrix of any shape.
SingularTriplets decompose_singular(ConstView matrix);

/// `count` orthonormal columns, the first of which span those of `columns`, in order.
Array<double> orthonormal_basis(ConstView columns, Index count);

/// As many orthonormal columns as `columns` has, or as it has rows if those are fewer, which span it in order.
inline Array<double> orthonormal_basis(ConstView columns) {
  return orthonormal_basis(columns, std::min(columns.rows, columns.cols));
}

/// A square orthogonal matrix whose first columns span those of `columns`, in order.
inline Array<double> complete_basis(ConstView columns) { return orthonormal_basis(columns, columns.rows); }

/// The dot products of matching columns.
std::vector<double> column_dots(ConstView left, ConstView right, const Job& job);

/// Removes from `block` its part in the span of the orthonormal `basis`.
inline void project_out(ConstView basis, View<double> block, const Job& job) {
  if (basis.cols > 0) multiply_add(-1.0, basis, product(basis.transposed(), block, job), block, job);
}

/// Fills a block, which needs contiguous rows, with numbers from -1/2 to 1/2 drawn from the job's seed.
void fill_at_random(View<double> block, std::uint64_t stream, const Job& job);

}  // namespace eigenweave
