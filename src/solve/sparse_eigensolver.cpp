
#include <cmath>
#include <numeric>
#include <utility>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

#include "solve/cholesky.hpp"
#include "solve/multigrid.hpp"
#include "solve/strategies.hpp"

namespace eigenweave {
namespace {

using detail::Attempt;

// B^-1/2 A B^-1/2, divided by its largest diagonal entry.
struct StandardForm {
  Sparse matrix;
  std::vector<double> inverse_roots;  // Of B.
  double scale = 1;
  bool is_laplacian = true;  // No positive entry lies off the diagonal.
};

StandardForm standard_form(SparsePencil pencil, const Job& job) {
  const Index size = pencil.a.rows();
  if (pencil.b.empty()) pencil.b.assign(size, 1);
  if (pencil.a.cols != size || std::ssize(pencil.b) != size) {
    refuse("the pencil's A is ", size, " x ", pencil.a.cols, " and its B has ", pencil.b.size(),
           " entries; A must be square, and B as long");
  }
  StandardForm form{.matrix = std::move(pencil.a), .inverse_roots = std::move(pencil.b), .scale = 0};
  for (Index i = 0; i < size; ++i) {
    const double mass = form.inverse_roots[i];
    if (!(mass > 0 && std::isfinite(mass)))
      refuse("the pencil's B is ", mass, " in row ", i + 1, "; it must be positive");
    form.inverse_roots[i] = 1 / std::sqrt(mass);
    for (Index at = form.matrix.starts[i]; at < form.matrix.starts[i + 1]; ++at) {
      const double value = form.matrix.values[at];
      if (!std::isfinite(value)) refuse("the pencil's A has ", value, " in row ", i + 1, "; it must be finite");
      if (form.matrix.columns[at] == i) {
        form.scale = std::max(form.scale, value / mass);
      } else if (value > 0) {
        form.is_laplacian = false;
      }
    }
  }
  if (form.scale == 0) form.scale = 1;
  std::vector<double> factors = form.inverse_roots;
  for (double& factor : factors) factor /= std::sqrt(form.scale);
  scale_both_sides(form.matrix, factors, job);
  return form;
}

// The constant vector in the standard form's coordinates, of length 1.
std::vector<double> constant_vector(const StandardForm& form) {
  const double least = std::ranges::min(form.inverse_roots);
  std::vector<double> vector = form.inverse_roots;
  for (double& entry : vector) entry = least / entry;
  const double length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
  for (double& entry : vector) entry /= length;
  return vector;
}

// The levels of a breadth-first search: their number tells the gap, and the widest is about a separator's size.
struct Levels {
  Index depth = 0;
  Index widest = 0;
};

Levels levels_of(const Sparse& matrix) {
  std::vector<char> seen(matrix.rows(), 0);
  std::vector<Vertex> level{0};
  std::vector<Vertex> next;
  Levels levels;
  for (seen[0] = 1; !level.empty(); std::swap(level, next), ++levels.depth) {
    levels.widest = std::max(levels.widest, std::ssize(level));
    next.clear();
    for (const Vertex row : level) {
      for (const Vertex column : matrix.columns_of(row)) {
        if (std::exchange(seen[column], 1) == 0) next.push_back(column);
      }
    }
  }
  return levels;
}

std::vector<Strategy> order_of_strategies(const StandardForm& form, const Wanted& wanted) {
  using enum Strategy;
  if (wanted.end == End::largest) return {lanczos, block_lanczos, dense};
  if (!form.is_laplacian) return {shift_invert, multilevel, dense};
  const Levels levels = levels_of(form.matrix);
  // A shallow graph has a wide gap, which suits plain Lanczos; the more pairs are wanted, the wider it is.
  if (levels.depth <= 6 + std::min<Index>(wanted.count, 24)) return {lanczos, multilevel, shift_invert, dense};
  // A factor's cost is paid once, and a cycle's for each vector.
  const double separator_cost = std::pow(static_cast<double>(levels.widest), 3);
  const double allowance = 25.0 * static_cast<double>(form.matrix.entries()) * std::pow(wanted.count, 2);
  if (separator_cost <= allowance) return {shift_invert, multilevel, dense};
  return {multilevel, shift_invert, dense};
}

// `precondition` uses the factor in the block iteration, which copes where Lanczos on the inverse does not.
Attempt try_factor(const Sparse& sparse, const Operator& matrix, const Wanted& wanted, bool precondition,
                   const Job& job) {
  detail::Elimination shape(sparse, job);
  job.require_memory(shape.bytes(), text("the sparse factor for ", sparse.rows(), " rows"),
                     "use fewer rows or neighbors, or a method with a Laplacian (diffusion, laplacian)");
  detail::SparseCholesky cholesky(std::move(shape), job);
  const auto inverse = [&](ConstView in, View<double> out) { cholesky.solve(in, out); };
  // The least shift that outweighs the rounding of a singular matrix separates the smallest eigenvalues best.
  for (const double shift : {1e-14, 1e-12, 1e-9}) {
    if (!cholesky.factor(sparse, shift)) continue;
    if (precondition) return detail::try_blocks(matrix, wanted, inverse, job);
    return detail::try_shift_invert(matrix, inverse, shift, wanted.count, job);
  }
  refuse("the pencil's A is not positive semi-definite; shift it, or pass it as an operator");
}

}  // namespace

Eigenpairs solve(SparsePencil pencil, const Wanted& wanted, Job& job) {
  if (pencil.a.rows() == 0) return {};
  const bool deflates = pencil.annihilates_constant;
  const StandardForm form = standard_form(std::move(pencil), job);
  const std::vector<double> constant = constant_vector(form);
  const Operator matrix{.size = form.matrix.rows(),
                        .apply = [&](ConstView in, View<double> out) { multiply(form.matrix, in, out, job); },
                        .null_vectors = deflates ? Array<double>(as_column(constant)) : Array<double>()};

  const auto run = [&](const Wanted& next) -> Attempt {
    if (next.strategy == Strategy::dense) return detail::try_dense(matrix, next, job);
    if (next.strategy == Strategy::block_lanczos) return detail::try_blocks(matrix, next, {}, job);
    if (next.strategy == Strategy::lanczos) {
      const bool first_of_several = wanted.strategy == Strategy::automatic && next.end == End::smallest;
      return detail::try_lanczos(matrix, next, (first_of_several ? 800 : 20'000) + 20 * next.count, job);
    }
    if (next.end == End::largest) refuse("shift-invert and multilevel strategies find only the smallest eigenvalues");
    if (next.strategy == Strategy::shift_invert) return try_factor(form.matrix, matrix, next, false, job);
    if (!form.is_laplacian) return try_factor(form.matrix, matrix, next, true, job);
    detail::Multigrid multigrid(form.matrix, constant, job);
    const auto cycle = [&](ConstView in, View<double> out) { multigrid.apply(in, out); };
    return detail::try_blocks(matrix, next, cycle, job);
  };
  const auto attempt = [&](const Wanted& next) {
    Attempt candidate = run(next);
    if (candidate) candidate->norm = 1;  // A lower bound: the largest diagonal entry.
    return candidate;
  };
  const std::vector<Strategy> order =
      detail::suits_dense(matrix, wanted.count) ? std::vector{Strategy::dense} : order_of_strategies(form, wanted);
  Eigenpairs pairs = detail::first_that_converges(matrix, wanted, order, attempt, job);

  for (double& value : pairs.values) value *= form.scale;
  scale_columns(pairs.vectors.view().transposed(), form.inverse_roots);
  scale_columns(pairs.vectors, column_signs(pairs.vectors));
  return pairs;
}

}  // namespace eigenweave
