#pragma once

#include <utility>
#include <vector>

#include <eigenweave/graph/forms.hpp>

namespace eigenweave {

/// Calls visit(i, j) for every two views i < j.
inline void for_each_pair(Index views, FunctionRef<void(Index, Index)> visit) {
  for (Index j = 1; j < views; ++j) {
    for (Index i = 0; i < j; ++i) visit(i, j);
  }
}

/// A quadratic form in one direction a_i for each view: the sum of a_i' Q_i a_i, less twice the sum of a_i' C_ij a_j
/// over i < j.
class JointForm {
 public:
  /// A form of no views.
  JointForm() = default;

  /// The form a' Q a + b' R b - 2 a' C b of two views, from Q, R and C.
  JointForm(Form query, Form reference, Form cross) : own_(2), cross_(1) {
    own_[0] = std::move(query);
    own_[1] = std::move(reference);
    cross_[0] = std::move(cross);
  }

  /// The form with one Q_i for each view, and no cross terms.
  explicit JointForm(std::vector<Form> own) : own_(std::move(own)) {
    for_each_pair(views(), [&](Index i, Index j) { cross_.push_back(Form::zero(own_[i].size(), own_[j].size())); });
  }

  /// How many directions the form takes.
  Index views() const { return std::ssize(own_); }

  /// Q_i, the term in view i's direction alone.
  /// @{
  const Form& own(Index i) const { return own_[i]; }
  Form& own(Index i) { return own_[i]; }
  /// @}

  /// C_ij, the term between the views i < j.
  /// @{
  const Form& cross(Index i = 0, Index j = 1) const { return cross_[j * (j - 1) / 2 + i]; }
  Form& cross(Index i = 0, Index j = 1) { return cross_[j * (j - 1) / 2 + i]; }
  /// @}

  /// Adds a form of two views, as that of the views i < j.
  void add_between(Index i, Index j, const JointForm& pair) {
    own(i) = std::move(own(i)) + pair.own(0);
    own(j) = std::move(own(j)) + pair.own(1);
    cross(i, j) = std::move(cross(i, j)) + pair.cross();
  }

  /// A copy in which every C_ij is zero.
  JointForm without_cross_terms() const { return JointForm(own_); }

  /// A copy with these cross terms, and the Q_i of `other`.
  JointForm with_own_terms_of(const JointForm& other) const {
    JointForm form = *this;
    form.own_ = other.own_;
    return form;
  }

  /// A copy in which each Q_i has `share` of its own mean diagonal added to its diagonal.
  JointForm ridged(double share) const {
    JointForm form = *this;
    for (Form& block : form.own_) block = block.ridged(share);
    return form;
  }

  /// The matrix of the form in the stacked direction [a_1; a_2; ...].
  Form stacked() const {
    std::vector<Index> starts{0};
    for (const Form& block : own_) starts.push_back(starts.back() + block.size());
    Form whole = Form::zero(starts.back(), starts.back());
    const auto block = [&](Index i, Index j) {
      return whole.matrix.view().block(starts[i], starts[j], own_[i].size(), own_[j].size());
    };
    for (Index i = 0; i < views(); ++i) copy(own_[i].matrix.view(), block(i, i));
    for_each_pair(views(), [&](Index i, Index j) { add_scaled(-1, cross(i, j).matrix, block(i, j)); });
    mirror_upper(whole.matrix);
    return whole;
  }

  /// The form in one direction that all views share. They must be equally wide.
  Form tied() const {
    Form sum = Form::zero(own_[0].size(), own_[0].size());
    for (const Form& block : own_) sum = std::move(sum) + block;
    for (const Form& block : cross_) sum = sum - block - Form{Array<double>(block.matrix.view().transposed())};
    return sum;
  }

  /// The sum of two forms. Throws InvalidInput if their views differ in number or width.
  friend JointForm operator+(JointForm left, const JointForm& right) {
    if (left.views() != right.views())
      refuse("forms of ", left.views(), " and ", right.views(), " views cannot be added");
    for (std::size_t k = 0; k < left.own_.size(); ++k) left.own_[k] = std::move(left.own_[k]) + right.own_[k];
    for (std::size_t k = 0; k < left.cross_.size(); ++k) left.cross_[k] = std::move(left.cross_[k]) + right.cross_[k];
    return left;
  }

  /// A form with every term multiplied by `factor`.
  friend JointForm operator*(double factor, JointForm form) {
    for (Form& block : form.own_) scale(block.matrix, factor);
    for (Form& block : form.cross_) scale(block.matrix, factor);
    return form;
  }

  /// The difference of two forms. Throws InvalidInput if their views differ in number or width.
  friend JointForm operator-(const JointForm& left, const JointForm& right) { return -1 * right + left; }

 private:
  std::vector<Form> own_;
  std::vector<Form> cross_;
};

/// The sum of W_ij (A_i a - B_j b)^2: Q and R are the scatters weighted by degree, and C = A' W B. Both matrices need
/// contiguous rows. The cost is O(edges * d + n * d^2).
inline JointForm edge_form(ConstView left, const Sparse& graph, ConstView right, const Job& job) {
  if (graph.rows() != left.rows || graph.cols != right.rows) {
    refuse("the graph is ", graph.rows(), " x ", graph.cols, "; it must be ", left.rows, " x ", right.rows);
  }
  if (graph.entries() > 0 && !(least_of(graph.values) >= 0 && all_finite(as_column(graph.values)))) {
    refuse("the edges' weights must be finite and not negative; subtract forms instead");
  }
  Array<double> pulled(left.rows, right.cols);
  multiply(graph, right, pulled, job);
  return {weighted_scatter(left, row_sums(graph), job),
          weighted_scatter(right, column_sums(graph), job),
          {product(left.transposed(), pulled, job)}};
}

}  // namespace eigenweave
