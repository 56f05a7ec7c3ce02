#pragma once

#include <optional>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/core/job.hpp>

// Dense linear algebra, compiled once. Large work goes to BLAS and LAPACK when the build has them; small work, and any
// inside a parallel loop, goes to our SIMD kernels and Eigen. Views may have any strides unless a comment says
// otherwise.

namespace eigenweave {

/// out += factor * left * right
void multiply_add(double factor, ConstView left, ConstView right, View<double> out, const Job& job);
void multiply_add(float factor, View<const float> left, View<const float> right, View<float> out, const Job& job);

Array<double> product(ConstView left, ConstView right, const Job& job);

/// out += factor * matrix' * matrix on and above the diagonal, at half a product's cost. Entries below the diagonal
/// become unspecified. `out` needs contiguous rows.
void add_upper_gram(double factor, ConstView matrix, View<double> out, const Job& job);

/// Copies the upper triangle to the lower.
void mirror_upper(View<double> matrix);

/// matrix' * matrix
Array<double> gram(ConstView matrix, const Job& job);

/// Cholesky's elimination of the first rows of a symmetric matrix: `rows` holds those rows, contiguous, and from the
/// diagonal rightwards becomes the same rows of U, where U' U is the matrix. False unless every pivot is positive.
[[nodiscard]] bool factor_upper(View<double> rows, const Job& job);

/// The whole factor U, or nothing unless the matrix is positive definite by more than rounding.
std::optional<Array<double>> definite_factor(ConstView matrix, const Job& job);

enum class Triangle { upper, upper_transposed };

/// Replaces `right`, which needs contiguous rows, by U^-1 right or U'^-1 right.
void solve_triangular(ConstView upper, Triangle which, View<double> right, const Job& job);

/// Replaces `right` by (matrix + ridge I)^-1 right. False, with `right` as it was, if the matrix has a negative part.
[[nodiscard]] bool solve_ridged(ConstView matrix, double ridge, std::span<double> right, const Job& job);

struct Spectrum {
  std::vector<double> values;
  Array<double> vectors;  ///< One a column.
};

/// Every eigenpair of a symmetric matrix, ascending.
Spectrum decompose_symmetric(ConstView matrix);
/// The pairs with values above `floor`, descending, of a symmetric matrix of size near 1. A low rank makes it cheap.
Spectrum positive_spectrum(ConstView matrix, double floor);

/// The same pairs from the other end.
Spectrum reversed(Spectrum spectrum);

/// Every eigenvalue, ascending.
std::vector<double> symmetric_eigenvalues(ConstView matrix);

/// matrix = left * diag(values) * right', with min(rows, cols) descending values.
struct SingularTriplets {
  Array<double> left;
  std::vector<double> values;
  Array<double> right;
};

SingularTriplets decompose_singular(ConstView matrix);

/// `count` orthonormal columns, the first of which span those of `columns`, in order.
Array<double> orthonormal_basis(ConstView columns, Index count);

inline Array<double> orthonormal_basis(ConstView columns) {
  return orthonormal_basis(columns, std::min(columns.rows, columns.cols));
}

inline Array<double> complete_basis(ConstView columns) { return orthonormal_basis(columns, columns.rows); }

/// The dot products of matching columns.
std::vector<double> column_dots(ConstView left, ConstView right, const Job& job);

/// Removes from `block` its part in the span of the orthonormal `basis`.
inline void project_out(ConstView basis, View<double> block, const Job& job) {
  if (basis.cols > 0) multiply_add(-1.0, basis, product(basis.transposed(), block, job), block, job);
}

/// Seeded numbers from -1/2 to 1/2. Needs contiguous rows.
void fill_at_random(View<double> block, std::uint64_t stream, const Job& job);

}  // namespace eigenweave
