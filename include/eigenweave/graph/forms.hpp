#pragma once

#include <span>
#include <vector>

#include <eigenweave/algebra/sparse.hpp>

// A linear method sees a graph only through a quadratic form in its direction, which is small however many edges there
// are. Methods add, subtract and scale these forms.

namespace eigenweave {

/// The matrix of a quadratic or bilinear form.
struct Form {
  Array<double> matrix = {};

  static Form zero(Index rows, Index cols) { return {Array<double>(rows, cols, 0)}; }
  static Form diagonal(std::span<const double> entries);
  static Form identity(Index size) { return diagonal(std::vector<double>(size, 1)); }

  Index size() const { return matrix.rows(); }
  double mean_diagonal() const;
  /// G + share * mean(diag G) * I
  Form ridged(double share) const;
  /// For each k, the value at column k of `left` and column k of `right`.
  std::vector<double> values_at(ConstView left, ConstView right, const Job& job) const;
};

Form operator+(Form left, const Form& right);
Form operator*(double factor, Form form);
inline Form operator-(const Form& left, const Form& right) { return -1 * right + left; }

/// The form a' Q a + b' R b - 2 a' C b in a direction a of the query view and a direction b of the reference view.
struct JointForm {
  Form query = {};      ///< Q
  Form reference = {};  ///< R
  Form cross = {};      ///< C

  /// Without a cross term.
  static JointForm separate(Form query, Form reference);

  JointForm ridged(double share) const { return {query.ridged(share), reference.ridged(share), cross}; }
  /// The matrix of the form in the stacked direction [a; b].
  Form stacked() const;
  /// The form on a = b.
  Form tied() const;
};

JointForm operator+(const JointForm& left, const JointForm& right);
JointForm operator*(double factor, const JointForm& form);
inline JointForm operator-(const JointForm& left, const JointForm& right) { return left + -1 * right; }

/// X' diag(weights) X, for weights that are not negative.
Form weighted_scatter(ConstView samples, std::span<const double> weights, const Job& job);

/// The sum of W_ij (A_i a - B_j b)^2: Q and R are the scatters weighted by degree, and C = A' W B. Both matrices need
/// contiguous rows. The cost is O(edges * d + n * d^2).
JointForm edge_form(ConstView left, const Sparse& graph, ConstView right, const Job& job);

}  // namespace eigenweave
