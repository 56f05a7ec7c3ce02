#pragma once

#include <limits>
#include <span>
#include <string_view>

#include <eigenweave/graph/forms.hpp>
#include <eigenweave/solve/eigensolver.hpp>

// What the linear methods, for one view and for two, share on their way to the eigensolver and back.

namespace eigenweave {

constexpr double default_energy = 0.95;
constexpr double default_ridge = 0.1;
constexpr Index every_axis = std::numeric_limits<Vertex>::max();

/// The length of each axis.
enum class Scaling {
  correlation,    ///< By how well the axis does its job, so that weak axes count for little in a match.
  constraint,     ///< As the eigenproblem leaves it.
  unit_variance,  ///< Of the training rows' coordinates.
  unit_norm,      ///< Of the weights on the input's columns.
};

/// Whether the form is positive definite by more than rounding.
bool is_definite(const Form& form, const Job& job);

/// The upper Cholesky factor. Refuses a form that is singular, and advises a ridge.
Array<double> cholesky_factor(const Form& form, const Job& job);

/// Pairs of `form` against `constraint`, with v' constraint v = 1. Refuses as `cholesky_factor` does.
Eigenpairs solve_forms(const Form& form, const Form& constraint, Index count, End end, Job& job);

/// Cuts the candidates down to `dimensions`, and reports their eigenvalues, their residuals and the gap to the next.
void keep_leading(std::vector<Vertex>& candidates, std::span<const double> values, Index dimensions, Job& job);

}  // namespace eigenweave
