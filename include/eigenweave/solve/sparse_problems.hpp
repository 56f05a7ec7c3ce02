#pragma once

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/solve/verification.hpp>

// `solve` for sparse pencils.

namespace eigenweave {

namespace detail {

/// B^-1/2 A B^-1/2, divided by its largest diagonal entry.
struct StandardForm {
  Sparse matrix;
  std::vector<double> inverse_roots;  ///< Of B.
  std::vector<double> constant;       ///< The constant vector in these coordinates, of length 1.
  double unit = 1;
  bool is_laplacian = true;  ///< No positive entry lies off the diagonal.

  StandardForm(SparsePencil pencil, const Job& job) : matrix(std::move(pencil.a)), constant(std::move(pencil.b)) {
    const Index size = matrix.rows();
    if (constant.empty()) constant.assign(size, 1);
    if (matrix.cols != size || std::ssize(constant) != size) {
      refuse("the pencil's A is ", size, " x ", matrix.cols, " and its B has ", constant.size(),
             " entries; A must be square, and B as long");
    }
    if (!all_finite(as_column(matrix.values))) refuse("the pencil's A must be finite");
    if (!(least_of(constant) > 0 && all_finite(as_column(constant)))) refuse("the pencil's B must be positive");
    inverse_roots = powers(constant, -0.5);
    constant = powers(constant, 0.5);
    normalize(constant);
    is_laplacian = !has_positive_off_diagonal(matrix);
    scale_both_sides(matrix, inverse_roots, job);
    if (const double largest = largest_magnitude(as_column(diagonal_of(matrix))); largest > 0) unit = largest;
    scale(as_column(matrix.values), 1 / unit);
  }
};

inline std::vector<Strategy> order_of_strategies(const StandardForm& form, const Wanted& wanted) {
  using enum Strategy;
  if (wanted.end == End::largest) return {lanczos, block_lanczos, dense};
  if (!form.is_laplacian) return {shift_invert, multilevel, dense};
  const std::vector<Index> levels = level_sizes(form.matrix);
  // A shallow graph has a wide gap, which suits plain Lanczos; the more pairs are wanted, the wider it is.
  if (std::ssize(levels) <= 6 + std::min<Index>(wanted.count, 24)) return {lanczos, multilevel, shift_invert, dense};
  // The widest level is about a separator. A factor's cost is paid once, and a cycle's for each vector.
  const double separator_cost = std::pow(*std::max_element(levels.begin(), levels.end()), 3);
  const double allowance = 25.0 * static_cast<double>(form.matrix.entries()) * std::pow(wanted.count, 2);
  if (separator_cost <= allowance) return {shift_invert, multilevel, dense};
  return {multilevel, shift_invert, dense};
}

inline Attempt try_sparse(const StandardForm& form, const Operator& matrix, const Wanted& wanted, bool has_fallback,
                          const Job& job) {
  if (wanted.strategy == Strategy::dense) return try_dense(matrix, wanted, job);
  if (wanted.strategy == Strategy::block_lanczos) return try_blocks(matrix, wanted, {}, job);
  if (wanted.strategy == Strategy::lanczos) {
    return try_lanczos(matrix, wanted, (has_fallback ? 800 : 20'000) + 20 * wanted.count, job);
  }
  if (wanted.end == End::largest) refuse("shift-invert and multilevel strategies find only the smallest eigenvalues");
  const auto preconditioned = [&](Product inverse) { return try_blocks(matrix, wanted, inverse, job); };
  if (wanted.strategy == Strategy::multilevel && form.is_laplacian) {
    return with_multigrid(form.matrix, form.constant, preconditioned, job);
  }
  // Without a multigrid the factor serves the block iteration, which copes where Lanczos on the inverse does not.
  const auto iterate = [&](Product inverse, double shift) {
    return wanted.strategy == Strategy::multilevel ? preconditioned(inverse)
                                                   : try_shift_invert(matrix, inverse, shift, wanted.count, job);
  };
  return with_inverse(form.matrix, iterate, job);
}

}  // namespace detail

inline Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, const Job& job) {
  if (pencil.a.rows() == 0) return {};
  const bool deflates = pencil.annihilates_constant;
  const detail::StandardForm form(std::move(pencil), job);
  const Operator matrix{.size = form.matrix.rows(),
                        .apply = [&](ConstView in, View<double> out) { multiply(form.matrix, in, out, job); },
                        .null_vectors = deflates ? Array<double>(as_column(form.constant)) : Array<double>()};
  const auto attempt = [&](const Wanted& next) {
    const bool has_fallback = wanted.strategy == Strategy::automatic && wanted.end == End::smallest;
    detail::Attempt candidate = try_sparse(form, matrix, next, has_fallback, job);
    if (candidate) candidate->norm = 1;  // A lower bound: the largest diagonal entry.
    return candidate;
  };
  const std::vector<Strategy> order =
      detail::suits_dense(matrix, wanted.count) ? std::vector{Strategy::dense} : order_of_strategies(form, wanted);
  Eigenpairs pairs = detail::first_that_converges(matrix, wanted, order, attempt, job);
  for (double& value : pairs.values) value *= form.unit;
  scale_rows(pairs.vectors, form.inverse_roots);
  return detail::with_signs(std::move(pairs));
}

}  // namespace eigenweave
