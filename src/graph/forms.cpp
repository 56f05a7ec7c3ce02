#include <eigenweave/graph/forms.hpp>

#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

namespace eigenweave {

Form Form::diagonal(std::span<const double> entries) {
  Form form = zero(std::ssize(entries), std::ssize(entries));
  for (Index i = 0; i < form.size(); ++i) form.matrix(i, i) = entries[i];
  return form;
}

double Form::mean_diagonal() const {
  double trace = 0;
  for (Index i = 0; i < size(); ++i) trace += matrix(i, i);
  return trace / static_cast<double>(size());
}

Form Form::ridged(double share) const {
  check_not_negative("ridge", share);
  return share * mean_diagonal() * identity(size()) + *this;
}

std::vector<double> Form::values_at(ConstView left, ConstView right, const Job& job) const {
  const Array<double> image = product(matrix, right, job);
  std::vector<double> values(left.cols, 0);
  for (Index i = 0; i < left.rows; ++i) {
    for (Index k = 0; k < left.cols; ++k) values[k] += left(i, k) * image(i, k);
  }
  return values;
}

Form operator+(Form left, const Form& right) {
  if (left.matrix.rows() != right.matrix.rows() || left.matrix.cols() != right.matrix.cols()) {
    refuse("a ", left.matrix.rows(), " x ", left.matrix.cols(), " form and a ", right.matrix.rows(), " x ",
           right.matrix.cols(), " form cannot be added; take both from the same view");
  }
  const std::span<double> sums = left.matrix.values();
  std::transform(sums.begin(), sums.end(), right.matrix.values().begin(), sums.begin(), std::plus());
  return left;
}

Form operator*(double factor, Form form) {
  for (double& entry : form.matrix.values()) entry *= factor;
  return form;
}

JointForm JointForm::separate(Form query, Form reference) {
  Form cross = Form::zero(query.size(), reference.size());
  return {std::move(query), std::move(reference), std::move(cross)};
}

Form JointForm::stacked() const {
  const Index p = query.size();
  const Index s = reference.size();
  Array<double> whole(p + s, p + s);
  copy(query.matrix.view(), whole.view().block(0, 0, p, p));
  copy(reference.matrix.view(), whole.view().block(p, p, s, s));
  copy((-1 * cross).matrix.view(), whole.view().block(0, p, p, s));
  mirror_upper(whole);
  return {std::move(whole)};
}

Form JointForm::tied() const {
  return query + reference - cross - Form{Array<double>(cross.matrix.view().transposed())};
}

JointForm operator+(const JointForm& left, const JointForm& right) {
  return {left.query + right.query, left.reference + right.reference, left.cross + right.cross};
}

JointForm operator*(double factor, const JointForm& form) {
  return {factor * form.query, factor * form.reference, factor * form.cross};
}

Form weighted_scatter(ConstView samples, std::span<const double> weights, const Job& job) {
  constexpr Index step = 2048;
  Form scatter = Form::zero(samples.cols, samples.cols);
  Array<double> block(std::min(step, samples.rows), samples.cols);
  for (Index top = 0; top < samples.rows; top += step) {
    job.poll();
    const Index height = std::min(step, samples.rows - top);
    for (Index i = 0; i < height; ++i) {
      const double root = std::sqrt(weights[top + i]);
      for (Index j = 0; j < samples.cols; ++j) block(i, j) = root * samples(top + i, j);
    }
    add_upper_gram(1, block.view().middle_rows(0, height), scatter.matrix, job);
  }
  mirror_upper(scatter.matrix);
  return scatter;
}

JointForm edge_form(ConstView left, const Sparse& graph, ConstView right, const Job& job) {
  if (graph.rows() != left.rows || graph.cols != right.rows) {
    refuse("the graph is ", graph.rows(), " x ", graph.cols, "; it must be ", left.rows, " x ", right.rows);
  }
  for (const double weight : graph.values) {
    if (!(weight >= 0 && std::isfinite(weight))) {
      refuse("an edge has weight ", weight, "; weights must be finite and not negative, so subtract forms instead");
    }
  }
  Array<double> pulled(left.rows, right.cols);
  multiply(graph, right, pulled, job);
  return {weighted_scatter(left, row_sums(graph), job),
          weighted_scatter(right, column_sums(graph), job),
          {product(left.transposed(), pulled, job)}};
}

}  // namespace eigenweave
