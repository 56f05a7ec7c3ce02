#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/sparse.hpp>
#include <eigenweave/core/error.hpp>

// A linear method sees a graph only through a quadratic form in its direction, which is small however many edges there
// are. Methods add, subtract and scale these forms.

namespace eigenweave {

/// The matrix of a quadratic or bilinear form.
struct Form {
  Array<double> matrix = {};  ///< M in a' M b. It is symmetric for a quadratic form.

  /// The form that is 0 for all directions.
  static Form zero(Index rows, Index cols) { return {Array<double>(rows, cols, 0)}; }
  /// The squared norm of a direction with `size` entries.
  static Form identity(Index size) { return diagonal(std::vector<double>(size, 1)); }
  /// The sum of entries[i] * a_i^2.
  static Form diagonal(std::span<const double> entries) {
    Form form = zero(std::ssize(entries), std::ssize(entries));
    copy(as_column(entries), form.matrix.view().diagonal());
    return form;
  }

  /// The rows of the matrix.
  Index size() const { return matrix.rows(); }

  /// The trace over the size, which is the scale of a ridge.
  double mean_diagonal() const {
    return sum_of(Array<double>(matrix.view().diagonal()).values()) / static_cast<double>(size());
  }

  /// A copy with `share` of the mean diagonal added to the diagonal. Throws InvalidInput if the share is negative.
  Form ridged(double share) const {
    check_not_negative("ridge", share);
    Form form = *this;
    add_scaled(share * mean_diagonal(), ones(size(), 1), form.matrix.view().diagonal());
    return form;
  }

  /// For each k, the value at column k of `left` and column k of `right`.
  std::vector<double> values_at(ConstView left, ConstView right, const Job& job) const {
    return column_dots(left, product(matrix, right, job), job);
  }
};

/// The sum of two forms. Throws InvalidInput if their shapes differ.
inline Form operator+(Form left, const Form& right) {
  if (left.matrix.rows() != right.matrix.rows() || left.matrix.cols() != right.matrix.cols()) {
    refuse("a ", left.matrix.rows(), " x ", left.matrix.cols(), " form and a ", right.matrix.rows(), " x ",
           right.matrix.cols(), " form cannot be added; take both from the same view");
  }
  add_scaled(1, right.matrix, left.matrix);
  return left;
}

/// A form with every entry multiplied by `factor`.
inline Form operator*(double factor, Form form) {
  scale(form.matrix, factor);
  return form;
}

/// The difference of two forms. Throws InvalidInput if their shapes differ.
inline Form operator-(const Form& left, const Form& right) { return -1 * right + left; }

/// X' diag(weights) X, for weights that are not negative.
inline Form weighted_scatter(ConstView samples, std::span<const double> weights, const Job& job) {
  constexpr Index step = 2048;
  Form scatter = Form::zero(samples.cols, samples.cols);
  Array<double> space(std::min(step, samples.rows), samples.cols);
  for (Index top = 0; top < samples.rows; top += step) {
    job.poll();
    const View<double> block = space.view().middle_rows(0, std::min(step, samples.rows - top));
    copy(samples.middle_rows(top, block.rows), block);
    scale_rows(block, powers(weights.subspan(top, block.rows), 0.5));
    add_upper_gram(1, block, scatter.matrix, job);
  }
  mirror_upper(scatter.matrix);
  return scatter;
}

}  // namespace eigenweave
