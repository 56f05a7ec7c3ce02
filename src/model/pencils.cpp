#include <eigenweave/model/pencils.hpp>

#include <cmath>
#include <utility>

#include <eigenweave/core/dense_algebra.hpp>
#include <eigenweave/core/error.hpp>

namespace eigenweave {
namespace {

// Cholesky can succeed on a singular matrix by rounding, but then a pivot is a tiny share of its diagonal entry.
std::optional<Array<double>> try_cholesky(const Form& form, const Job& job) {
  Array<double> upper = form.matrix;
  if (!factor_upper(upper, job)) return {};
  for (Index i = 0; i < form.size(); ++i) {
    if (upper(i, i) * upper(i, i) < 1e-13 * form.matrix(i, i)) return {};
    std::fill_n(upper.row(i).begin(), i, 0.0);
  }
  return upper;
}

}  // namespace

bool is_definite(const Form& form, const Job& job) { return try_cholesky(form, job).has_value(); }

Array<double> cholesky_factor(const Form& form, const Job& job) {
  std::optional<Array<double>> upper = try_cholesky(form, job);
  if (!upper) refuse("the constraint or penalty matrix is singular; raise ridge, or neighbors if it has too few edges");
  return std::move(*upper);
}

Eigenpairs solve_forms(const Form& form, const Form& constraint, Index count, End end, Job& job) {
  job.stage("eigenproblem");
  cholesky_factor(constraint, job);
  // The solver's notes would be about its last candidate, which is not the last axis.
  Job trial = job.aside();
  Eigenpairs pairs = solve(DensePencil{form.matrix, constraint.matrix}, {std::min(count, form.size()), end}, trial);
  job.report().solver = trial.report().solver;
  return pairs;
}

Array<double> select_columns(ConstView matrix, std::span<const Vertex> columns) {
  return Array<double>(select_rows(matrix.transposed(), columns).view().transposed());
}

void keep_leading(std::vector<Vertex>& candidates, std::span<const double> values, Index dimensions, Job& job) {
  Report& report = job.report();
  report.solver.eigengap.reset();
  if (dimensions < std::ssize(candidates)) {
    const double last = values[candidates[dimensions - 1]];
    const double next = values[candidates[dimensions]];
    report.solver.eigengap = last == next ? 0 : std::abs(last - next) / std::max(std::abs(last), std::abs(next));
    candidates.resize(dimensions);
  }
  const std::vector<double> residuals = std::exchange(report.solver.residuals, {});
  report.eigenvalues.clear();
  for (const Vertex k : candidates) {
    report.eigenvalues.push_back(values[k]);
    if (k < std::ssize(residuals)) report.solver.residuals.push_back(residuals[k]);
  }
}

void check_not_negative(std::string_view option, double value) {
  if (!(value >= 0 && std::isfinite(value))) refuse(option, " is ", value, "; give 0 or a positive number");
}

}  // namespace eigenweave
