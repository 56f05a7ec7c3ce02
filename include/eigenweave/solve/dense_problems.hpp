#pragma once

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/rows.hpp>
#include <eigenweave/solve/verification.hpp>

// `solve` for operators, dense pencils and cross products.

namespace eigenweave {

namespace detail {

inline void check_symmetric(ConstView matrix, Index size, const char* name) {
  if (matrix.rows != size || matrix.cols != size) {
    refuse("the pencil's ", name, " is ", matrix.rows, " x ", matrix.cols, "; it must be ", size, " x ", size);
  }
  if (const auto place = first_asymmetry(matrix, 1e-8 * largest_magnitude(matrix))) {
    const auto [i, j] = *place;
    refuse("the pencil's ", name, " has ", matrix(i, j), " at (", i + 1, ", ", j + 1, ") and ", matrix(j, i),
           " opposite; it must be finite and symmetric");
  }
}

/// The change of variables y = U v, for B = U' U, which turns the constraint v' B v = 1 into |y| = 1.
class Whitening {
 public:
  Whitening(ConstView constraint, Index size, const Job& job) : job_(job) {
    if (constraint.rows == 0) return;
    check_symmetric(constraint, size, "B");
    require_dense_memory(size, job);
    root_ = definite_factor(constraint, job);
    if (root_) return;
    refuse(
        "the constraint or penalty matrix is singular, and must be positive definite; raise ridge, or neighbors if "
        "it has too few edges");
  }

  /// matrix' U^-1, transposed so that doing this for each side gives U'^-1 matrix U^-1.
  Array<double> applied_and_turned(Array<double> matrix) const {
    if (root_) solve_triangular(*root_, Triangle::upper_transposed, matrix, job_);
    return Array<double>(matrix.view().transposed());
  }

  void undo(View<double> vectors) const {
    if (root_) solve_triangular(*root_, Triangle::upper, vectors, job_);
  }

 private:
  std::optional<Array<double>> root_;  // None for the identity.
  const Job& job_;
};

inline Array<double> whitened(ConstView matrix, const Whitening& left, const Whitening& right) {
  return right.applied_and_turned(left.applied_and_turned(Array<double>(matrix)));
}

/// `stored` spares the dense strategy from forming a matrix that already exists.
inline Eigenpairs solve_standard(const Operator& matrix, std::optional<ConstView> stored, const Wanted& wanted,
                                 const Job& job) {
  std::vector<Trial> order{{Strategy::lanczos}, {Strategy::block_lanczos}, {Strategy::dense}};
  if (matrix.prefers_blocks) std::swap(order[0], order[1]);
  if (suits_dense(matrix, wanted.count)) order = {{Strategy::dense}};
  const auto attempt = [&](const Wanted& next, double /*budget*/) -> Attempt {
    switch (next.strategy) {
      case Strategy::lanczos:
        return try_lanczos(matrix, next, job);
      case Strategy::block_lanczos:
        return try_block_lanczos(matrix, next, job);
      case Strategy::dense:
        return stored ? decomposed(*stored, next) : try_dense(matrix, next, job);
      default:
        refuse("the strategy ", name_of(next.strategy), " needs a sparse pencil; leave the strategy automatic");
    }
  };
  return first_that_converges(matrix, wanted, order, attempt, job);
}

}  // namespace detail

/// The wanted eigenpairs of a matrix known only by its product, without its known null vectors. Throws NoConvergence if
/// every strategy fails the residual check.
inline Eigenpairs solve(const Operator& matrix, const Wanted& wanted, const Job& job) {
  const Job::Accounting accounting(job);
  if (!matrix.apply) refuse("the operator has no `apply` function");
  if (matrix.null_vectors.cols() > 0 && matrix.null_vectors.rows() != matrix.size) {
    refuse("the null vectors have ", matrix.null_vectors.rows(), " rows; the operator's size is ", matrix.size);
  }
  return detail::with_signs(detail::solve_standard(matrix, {}, wanted, job));
}

/// The wanted eigenpairs of a dense pencil. Throws InvalidInput unless A is symmetric and B positive definite, and
/// NoConvergence if every strategy fails the residual check.
inline Eigenpairs solve(const DensePencil& pencil, const Wanted& wanted, const Job& job) {
  const Job::Accounting accounting(job);
  const Index size = pencil.a.rows;
  detail::check_symmetric(pencil.a, size, "A");
  const detail::Whitening whitening(pencil.b, size, job);
  const Array<double> reduced = pencil.b.rows > 0 ? whitened(pencil.a, whitening, whitening) : Array<double>();
  const ConstView standard = pencil.b.rows > 0 ? reduced.view() : pencil.a;
  const auto apply = [&](ConstView in, View<double> out) { copy(product(standard, in, job).view(), out); };
  Eigenpairs pairs = detail::solve_standard({size, apply, true}, standard, wanted, job);
  whitening.undo(pairs.vectors);
  return detail::with_signs(std::move(pairs));
}

/// The leading pairs of a cross product, by one SVD. Throws InvalidInput unless `wanted.end` is End::largest.
inline Eigenpairs solve(const CrossProduct& problem, Wanted wanted, const Job& job) {
  const Job::Accounting accounting(job);
  const Index rows = problem.cross.rows;
  const Index cols = problem.cross.cols;
  if (wanted.end != End::largest) refuse("a cross product's spectrum mirrors itself, so ask for its largest end");
  if (!all_finite(problem.cross)) refuse("the cross product must be finite");
  const detail::Whitening left(problem.left, rows, job);
  const detail::Whitening right(problem.right, cols, job);
  const Array<double> cross = whitened(problem.cross, left, right);
  SingularTriplets svd = decompose_singular(cross);
  detail::drop_below(1e-7, svd.values);
  if (svd.values.empty()) return {{}, Array<double>(rows + cols, 0)};
  wanted.count = std::min(wanted.count, std::ssize(svd.values));

  const auto apply = [&](ConstView in, View<double> out) {
    copy(product(cross, in.middle_rows(rows, cols), job).view(), out.middle_rows(0, rows));
    copy(product(cross.view().transposed(), in.middle_rows(0, rows), job).view(), out.middle_rows(rows, cols));
  };
  const auto triplets = [&](const Wanted& next, double /*budget*/) -> detail::Attempt {
    if (next.strategy != Strategy::dense) refuse("a cross product is solved whole; leave the strategy automatic");
    const Index count = next.count;
    return detail::Candidate{stack_rows(svd.left.view().middle_cols(0, count), svd.right.view().middle_cols(0, count)),
                             {svd.values.begin(), svd.values.begin() + count},
                             count < std::ssize(svd.values) ? std::optional(svd.values[count]) : std::nullopt,
                             svd.values.front()};
  };
  Eigenpairs pairs = detail::first_that_converges({rows + cols, apply}, wanted, {{Strategy::dense}}, triplets, job);
  pairs.diagnostics.strategy += " SVD";
  left.undo(pairs.vectors.view().middle_rows(0, rows));
  right.undo(pairs.vectors.view().middle_rows(rows, cols));
  return detail::with_signs(std::move(pairs));
}

}  // namespace eigenweave
