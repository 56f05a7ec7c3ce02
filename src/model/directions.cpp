#include <eigenweave/model/directions.hpp>

#include <cmath>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/magnitude.hpp>

namespace eigenweave {
namespace {

constexpr double negligible = 1e-7;  // Of a singular value, relative to the largest.

Index narrower(const TwoViews& views) { return std::min(views.query().cols(), views.reference().cols()); }

Directions split(std::vector<double> values, ConstView stacked, Index query_size) {
  const ConstView kept = stacked.middle_cols(0, std::ssize(values));
  return {std::move(values), Array<double>(kept.middle_rows(0, query_size)),
          Array<double>(kept.middle_rows(query_size, kept.rows - query_size))};
}

// The wanted singular triplets and the next, unless they are negligible, with their residuals in the job's report.
SingularTriplets checked_svd(ConstView matrix, Index wanted, Job& job) {
  SingularTriplets svd = decompose_singular(matrix);
  detail::drop_below(negligible, svd.values);
  const Index rank = std::min(wanted, std::ssize(svd.values) - 1) + 1;
  svd.values.resize(rank);
  svd.left = Array<double>(svd.left.view().middle_cols(0, rank));
  svd.right = Array<double>(svd.right.view().middle_cols(0, rank));
  const Array<double> image = product(matrix, svd.right, job);
  std::vector<double> residuals(rank, 0);
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index k = 0; k < rank; ++k) residuals[k] += std::pow(image(i, k) - svd.values[k] * svd.left(i, k), 2);
  }
  for (double& residual : residuals) {
    residual = std::sqrt(residual) / svd.values.front();
    if (!(residual < 1e-8)) throw NoConvergence(text("the singular value decomposition left a residual of ", residual));
  }
  job.report().solver = {.strategy = "dense SVD", .residuals = std::move(residuals)};
  return svd;
}

// With a coupling the problem no longer separates, so it goes to the general solver. Dividing C by its largest value
// puts the objective on the scale of the constraint, against which the coupling is measured.
Directions correlate_coupled(const TwoViews& views, const JointForm& ridged, double largest) {
  const double scale = std::max(1.0, largest);
  Directions directions = minimize(views, {.intrinsic = {ridged.query, ridged.reference, 1 / scale * ridged.cross},
                                           .penalty = JointForm::separate(ridged.query, ridged.reference),
                                           .ridge = 0});
  for (double& value : directions.values) value = scale * (1 - value);
  return directions;
}

}  // namespace

Directions minimize(const TwoViews& views, const Contrast& contrast) {
  const Form plain = contrast.intrinsic.stacked();
  if (!contrast.indefinite && !(plain.mean_diagonal() > 0)) {
    refuse("the intrinsic graph has no edges; raise neighbors, or check the labels");
  }
  const Form penalty = contrast.penalty.ridged(contrast.ridge).stacked();
  Form intrinsic = contrast.indefinite ? plain : contrast.intrinsic.ridged(contrast.ridge).stacked();
  if (views.coupling() > 0) {
    // The diagonal of an indefinite form may cancel, and so says nothing of its size.
    const double weight = views.coupling() * (contrast.indefinite ? penalty : plain).mean_diagonal();
    const Form identity = Form::identity(views.query().cols());
    intrinsic = weight * JointForm{identity, identity, identity}.stacked() + intrinsic;
  }
  auto [values, vectors, diagnostics] =
      solve_forms(intrinsic, penalty, std::min(contrast.most, narrower(views)), End::smallest, views.job());
  return split(std::move(values), vectors, views.query().cols());
}

Directions correlate(const TwoViews& views, const JointForm& form, double ridge) {
  Job& job = views.job();
  job.stage("eigenproblem");
  const JointForm ridged = form.ridged(ridge);
  const Array<double> query_root = cholesky_factor(ridged.query, job);
  const Array<double> reference_root = cholesky_factor(ridged.reference, job);
  Array<double> half = form.cross.matrix;
  solve_triangular(query_root, Triangle::upper_transposed, half, job);
  Array<double> whitened(half.view().transposed());
  solve_triangular(reference_root, Triangle::upper_transposed, whitened, job);
  auto [b, values, a] = checked_svd(whitened, every_axis, job);
  if (views.coupling() > 0 && !values.empty()) return correlate_coupled(views, ridged, values.front());
  solve_triangular(query_root, Triangle::upper, a, job);
  solve_triangular(reference_root, Triangle::upper, b, job);
  return {std::move(values), std::move(a), std::move(b)};
}

Directions covary(const TwoViews& views, const Form& cross, Index wanted) {
  if (views.coupling() > 0) {
    JointForm form = views.norms();
    form.cross = cross;
    return correlate(views, form, 0);
  }
  views.job().stage("eigenproblem");
  auto [a, values, b] = checked_svd(cross.matrix, wanted, views.job());
  return {std::move(values), std::move(a), std::move(b)};
}

Directions for_both_views(const TwoViews& views, const Quotient& quotient) {
  const Array<double> directions = solve_quotient(views.pooled(), quotient, every_axis);
  return {views.job().report().eigenvalues, directions, directions};
}

Directions regress(const TwoViews& views, const JointForm& normal, ConstView query_targets,
                   ConstView reference_targets) {
  Job& job = views.job();
  job.stage("eigenproblem");
  const Array<double> root = cholesky_factor(normal.stacked(), job);
  Array<double> targets = stack_rows(query_targets, reference_targets);
  solve_triangular(root, Triangle::upper_transposed, targets, job);
  SingularTriplets svd = checked_svd(targets, every_axis, job);
  scale_columns(svd.left, svd.values);
  solve_triangular(root, Triangle::upper, svd.left, job);
  for (double& value : svd.values) value *= value;
  return split(std::move(svd.values), svd.left, query_targets.rows);
}

}  // namespace eigenweave
