#include <eigenweave/solve/eigensolver.hpp>

#include <array>
#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include <eigenweave/algebra/magnitude.hpp>
#include "solve/strategies.hpp"

namespace eigenweave {
namespace detail {
namespace {

constexpr double largest_residual = 1e-8;
constexpr double rounding_of_values = 1e-15;

const char* name_of(Strategy strategy) {
  return std::array{"automatic", "dense", "Lanczos", "block Lanczos", "shift-invert", "multilevel"}.at(
      static_cast<std::size_t>(strategy));
}

Index free_dimensions(const Operator& matrix) { return matrix.size - matrix.null_vectors.cols(); }

void check_count(const Wanted& wanted) {
  if (wanted.count < 1) refuse("count is ", wanted.count, "; ask for at least one eigenpair");
}

// A final Rayleigh-Ritz step with a fresh product, so that nothing is taken on a strategy's word.
std::optional<Eigenpairs> verified(const Operator& matrix, const Wanted& wanted, const Candidate& candidate, Job& job) {
  const ConstView basis = candidate.vectors;
  Array<double> image(basis.rows, basis.cols);
  matrix.apply(basis, image);
  const double norm = candidate.norm > 0 ? candidate.norm : 1;
  for (double& entry : image.values()) entry /= norm;
  const Array<double> projected = product(basis.transposed(), image, job);
  if (!std::ranges::all_of(projected.values(), [](double entry) { return std::isfinite(entry); })) return {};
  const Eigenpairs small = decompose_from(wanted.end, projected);
  Eigenpairs pairs{small.values, product(basis, small.vectors, job)};

  Array<double> misfit = pairs.vectors;
  scale_columns(misfit, pairs.values);
  multiply_add(-1.0, image, small.vectors, misfit, job);
  std::vector<double> residuals = column_dots(misfit, misfit, job);
  for (double& residual : residuals) residual = std::sqrt(residual);
  if (!std::ranges::all_of(residuals, [](double residual) { return residual <= largest_residual; })) return {};

  for (double& value : pairs.values) value *= norm;
  SolverReport& report = job.report().solver;
  report = {.strategy = name_of(wanted.strategy), .iterations = candidate.iterations, .residuals = residuals};
  if (candidate.next) {
    const double larger = std::max(std::abs(*candidate.next), std::abs(pairs.values.back()));
    const double gap = std::abs(*candidate.next - pairs.values.back());
    report.eigengap = gap > rounding_of_values * norm ? gap / larger : 0;
  }
  scale_columns(pairs.vectors, column_signs(pairs.vectors));
  return pairs;
}

Candidate decomposed(ConstView matrix, const Wanted& wanted) {
  const Eigenpairs all = decompose_from(wanted.end, matrix);
  return {.vectors = Array<double>(all.vectors.view().middle_cols(0, wanted.count)),
          .next = wanted.count < matrix.rows ? std::optional(all.values[wanted.count]) : std::nullopt,
          .norm = std::max(std::abs(all.values.front()), std::abs(all.values.back()))};
}

void require_dense_memory(Index size, const Job& job) {
  job.require_memory(6.0 * sizeof(double) * static_cast<double>(size) * static_cast<double>(size),
                     text("a dense eigenproblem of size ", size), "ask for fewer dimensions");
}

// `stored` spares the dense strategy from forming a matrix that already exists.
Eigenpairs solve_standard(const Operator& matrix, std::optional<ConstView> stored, const Wanted& wanted, Job& job) {
  std::vector order{Strategy::lanczos, Strategy::block_lanczos, Strategy::dense};
  if (matrix.prefers_blocks) std::swap(order[0], order[1]);
  if (suits_dense(matrix, wanted.count)) order = {Strategy::dense};
  const auto attempt = [&](const Wanted& next) -> Attempt {
    switch (next.strategy) {
      case Strategy::lanczos:
        return try_lanczos(matrix, next, 5000 + 50 * next.count, job);
      case Strategy::block_lanczos:
        return try_blocks(matrix, next, {}, job);
      case Strategy::dense:
        return stored ? decomposed(*stored, next) : try_dense(matrix, next, job);
      default:
        refuse("the strategy ", name_of(next.strategy), " needs a sparse pencil; leave the strategy automatic");
    }
  };
  return first_that_converges(matrix, wanted, order, attempt, job);
}

void check_symmetric(ConstView matrix, Index size, const char* name) {
  if (matrix.rows != size || matrix.cols != size) {
    refuse("the pencil's ", name, " is ", matrix.rows, " x ", matrix.cols, "; it must be ", size, " x ", size);
  }
  const double tolerance = largest_residual * largest_magnitude(matrix);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j <= i; ++j) {
      if (std::abs(matrix(i, j) - matrix(j, i)) <= tolerance && std::isfinite(matrix(i, j))) continue;
      refuse("the pencil's ", name, " has ", matrix(i, j), " at (", i + 1, ", ", j + 1, ") and ", matrix(j, i),
             " opposite; it must be finite and symmetric");
    }
  }
}

}  // namespace

bool suits_dense(const Operator& matrix, Index count) { return free_dimensions(matrix) <= 60 + 16 * count; }

Attempt try_dense(const Operator& matrix, const Wanted& wanted, const Job& job) {
  require_dense_memory(matrix.size, job);
  const Index nulls = matrix.null_vectors.cols();
  const Array<double> all = complete_basis(nulls > 0 ? matrix.null_vectors.view() : ConstView{nullptr, matrix.size, 0});
  const ConstView basis = all.view().middle_cols(nulls, matrix.size - nulls);
  Array<double> image(basis.rows, basis.cols);
  matrix.apply(basis, image);
  if (nulls == 0) return decomposed(image, wanted);
  Candidate candidate = decomposed(product(basis.transposed(), image, job), wanted);
  candidate.vectors = product(basis, candidate.vectors, job);
  return candidate;
}

Eigenpairs first_that_converges(const Operator& matrix, Wanted wanted, std::span<const Strategy> order,
                                FunctionRef<Attempt(const Wanted&)> attempt, Job& job) {
  check_count(wanted);
  wanted.count = std::min(wanted.count, free_dimensions(matrix));
  if (wanted.count <= 0) return {{}, Array<double>(matrix.size, 0)};
  const Strategy forced = wanted.strategy;
  std::string failed;
  for (const Strategy strategy : forced == Strategy::automatic ? order : std::span(&forced, 1)) {
    wanted.strategy = strategy;
    if (const Attempt candidate = attempt(wanted)) {
      if (auto pairs = verified(matrix, wanted, *candidate, job)) {
        if (!failed.empty()) job.report().solver.strategy += " after " + failed;
        return std::move(*pairs);
      }
    }
    failed += text(failed.empty() ? "" : ", ", name_of(strategy));
  }
  throw NoConvergence(
      text("the eigensolver did not converge on a problem of size ", matrix.size, "; it tried ", failed));
}

}  // namespace detail

Eigenpairs solve(const Operator& matrix, const Wanted& wanted, Job& job) {
  if (!matrix.apply) refuse("the operator has no `apply` function");
  if (matrix.null_vectors.cols() > 0 && matrix.null_vectors.rows() != matrix.size) {
    refuse("the null vectors have ", matrix.null_vectors.rows(), " rows; the operator's size is ", matrix.size);
  }
  return detail::solve_standard(matrix, {}, wanted, job);
}

Eigenpairs solve(const DensePencil& pencil, const Wanted& wanted, Job& job) {
  const Index size = pencil.a.rows;
  detail::check_symmetric(pencil.a, size, "A");
  const bool generalized = pencil.b.rows > 0;
  Array<double> factor;
  Array<double> reduced;  // U'^-1 A U^-1, where B = U' U.
  if (generalized) {
    detail::check_symmetric(pencil.b, size, "B");
    detail::require_dense_memory(size, job);
    std::optional<Array<double>> root = definite_factor(pencil.b, job);
    if (!root) refuse("the pencil's B is not positive definite; add a ridge to it");
    factor = std::move(*root);
    Array<double> half(pencil.a);
    solve_triangular(factor, Triangle::upper_transposed, half, job);
    reduced = Array<double>(half.view().transposed());
    solve_triangular(factor, Triangle::upper_transposed, reduced, job);
  }
  const ConstView standard = generalized ? reduced.view() : pencil.a;
  const auto apply = [&](ConstView in, View<double> out) { copy(product(standard, in, job).view(), out); };
  Eigenpairs pairs =
      detail::solve_standard({.size = size, .apply = apply, .prefers_blocks = true}, standard, wanted, job);
  if (generalized) {
    solve_triangular(factor, Triangle::upper, pairs.vectors, job);
    scale_columns(pairs.vectors, column_signs(pairs.vectors));
  }
  return pairs;
}

}  // namespace eigenweave
