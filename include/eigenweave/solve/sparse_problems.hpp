#pragma once

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/solve/filtered_iteration.hpp>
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
    is_laplacian = !has_positive_off_diagonal(matrix, job);
    std::vector<double> diagonal = diagonal_of(matrix, job);
    scale_rows(as_column(diagonal), inverse_roots);
    scale_rows(as_column(diagonal), inverse_roots);
    if (const double largest = job.ranks().largest(largest_magnitude(as_column(diagonal))); largest > 0) unit = largest;
    std::vector<double> factors = inverse_roots;
    scale(as_column(factors), 1 / std::sqrt(unit));
    scale_both_sides(matrix, factors, job);
  }
};

/// Dense multiplications that take as long as one entry's part in a product, which is the unit of a Trial's budget.
constexpr double multiplications_an_entry = 20;

/// What the multilevel strategy usually costs. It hardly depends on the graph, so the others are held against it.
inline double multilevel_cost(Index count) { return 100 * static_cast<double>(block_width(count, true)); }

/// A breadth-first search tells which strategy should be cheapest: its depth sets the gap, and so the filter's degree,
/// and its widest level is about a separator, which the factor makes dense.
inline std::vector<Strategy> strategies_for_laplacian(const Sparse& matrix, Index count) {
  using enum Strategy;
  const std::vector<Index> levels = level_sizes(matrix);
  const double separator = std::pow(*std::max_element(levels.begin(), levels.end()), 3);
  const double factor_cost =
      300 + 45 * static_cast<double>(count) + separator / 5 / static_cast<double>(matrix.entries());
  const double filter_cost = static_cast<double>((130 + 6 * std::ssize(levels)) * filter_width(count)) / 16;
  if (filter_cost < std::min(factor_cost, multilevel_cost(count))) return {filter, multilevel, shift_invert, dense};
  if (factor_cost < multilevel_cost(count)) return {shift_invert, multilevel, filter, dense};
  return {multilevel, filter, shift_invert, dense};
}

/// Every strategy gets a turn before any gets a larger budget, so a wrong guess costs a bounded share of the time.
inline std::vector<Trial> trials_for(const StandardForm& form, const Wanted& wanted) {
  using enum Strategy;
  if (wanted.end == End::largest) return {{lanczos}, {block_lanczos}, {dense}};
  if (!form.is_laplacian) return {{shift_invert}, {multilevel}, {dense}};
  const std::vector<Strategy> order = strategies_for_laplacian(form.matrix, wanted.count);
  std::vector<Trial> trials;
  for (const double patience : {6, 100, 2000}) {
    for (const Strategy strategy : order) trials.push_back({strategy, patience * multilevel_cost(wanted.count)});
  }
  return trials;
}

inline Attempt try_sparse(const StandardForm& form, const Operator& matrix, const Wanted& wanted, double budget,
                          const Job& job) {
  using enum Strategy;
  const double multiplications = budget * multiplications_an_entry * static_cast<double>(form.matrix.entries() + 1);
  if (wanted.strategy == dense)
    return 10 * std::pow(matrix.size, 3) > multiplications ? Attempt() : try_dense(matrix, wanted, job);
  if (wanted.strategy == block_lanczos) return try_block_lanczos(matrix, wanted, job);
  if (wanted.strategy == lanczos) return try_lanczos(matrix, wanted, job);
  if (wanted.end == End::largest)
    refuse("the strategy ", name_of(wanted.strategy), " finds only the smallest eigenvalues");
  if (wanted.strategy == filter) return try_filter(form.matrix, matrix, wanted, std::min(budget, 1e7), job);
  const double steps = std::min(30 * budget / multilevel_cost(wanted.count), 3000.0);
  const auto preconditioned = [&](Product inverse) { return try_preconditioned(matrix, wanted, inverse, steps, job); };
  if (wanted.strategy == multilevel && form.is_laplacian) {
    return with_multigrid(form.matrix, form.constant, preconditioned, job);
  }
  // Without a multigrid the factor serves the block iteration, which copes where Lanczos on the inverse does not.
  const auto iterate = [&](Product inverse, double shift) {
    return wanted.strategy == multilevel ? preconditioned(inverse)
                                         : try_shift_invert(matrix, inverse, shift, wanted.count, job);
  };
  return with_inverse(form.matrix, multiplications, iterate, job);
}

}  // namespace detail

/// The wanted eigenpairs of a sparse pencil, with every copy of a repeated eigenvalue. Throws NoConvergence if every
/// strategy fails the residual check.
inline Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, const Job& job) {
  if (pencil.a.rows() == 0) return {};
  const bool deflates = pencil.annihilates_constant;
  const detail::StandardForm form(std::move(pencil), job);
  const Operator matrix{.size = form.matrix.rows(),
                        .apply = [&](ConstView in, View<double> out) { multiply(form.matrix, in, out, job); },
                        .null_vectors = deflates ? Array<double>(as_column(form.constant)) : Array<double>()};
  const auto attempt = [&](const Wanted& next, double budget) {
    detail::Attempt candidate = try_sparse(form, matrix, next, budget, job);
    if (candidate) candidate->norm = 1;  // A lower bound: the largest diagonal entry.
    return candidate;
  };
  const std::vector<detail::Trial> trials = detail::suits_dense(matrix, wanted.count)
                                                ? std::vector{detail::Trial{Strategy::dense}}
                                                : trials_for(form, wanted);
  Eigenpairs pairs = detail::first_that_converges(matrix, wanted, trials, attempt, job);
  for (double& value : pairs.values) value *= form.unit;
  scale_rows(pairs.vectors, form.inverse_roots);
  return detail::with_signs(std::move(pairs));
}

}  // namespace eigenweave
