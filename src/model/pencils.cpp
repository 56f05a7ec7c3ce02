#include <eigenweave/model/pencils.hpp>

#include <cmath>
#include <utility>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/core/error.hpp>

namespace eigenweave {

bool is_definite(const Form& form, const Job& job) { return definite_factor(form.matrix, job).has_value(); }

Array<double> cholesky_factor(const Form& form, const Job& job) {
  std::optional<Array<double>> upper = definite_factor(form.matrix, job);
  if (!upper) refuse("the constraint or penalty matrix is singular; raise ridge, or neighbors if it has too few edges");
  return std::move(*upper);
}

Eigenpairs solve_forms(const Form& form, const Form& constraint, Index count, End end, Job& job) {
  job.stage("eigenproblem");
  Eigenpairs pairs = solve(DensePencil{form.matrix, constraint.matrix}, {std::min(count, form.size()), end}, job);
  job.report().solver = pairs.diagnostics;
  return pairs;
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

}  // namespace eigenweave
