#pragma once

#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/prepare/raw_counts.hpp>
#include <eigenweave/stages/mapping.hpp>

// The one road from samples to a model:
//
//     prepare -> solve (neighbours -> graphs or forms -> problem -> eigenpairs) -> place -> finish
//
// Each stage takes values and returns one. The job's report is only ever written to.

namespace eigenweave {

/// What a family's last stage returns.
struct Placement {
  /// One column an axis: the training rows' coordinates or, of several views, their stacked directions.
  Array<double> axes;
  std::vector<std::shared_ptr<Mapping>> mappings;  ///< How new samples are placed: one for each view.
  std::vector<double> eigenvalues = {};            ///< The value behind each axis. Spare ones may follow.
  SolverReport diagnostics = {};                   ///< The solver's strategy and residuals, for the report.
  std::vector<double> match_weights = {};  ///< Factors on the axes that suit matching; empty if none are needed.
};

/// The steps by which fit() takes one family of methods from samples to a model. A family specialises this with its own
/// three stages, as static functions:
///
///     prepare(method, views, job)          checks the input, and brings it to the form that the family works on
///     solve(method, prepared, job)         has the method state its problem, and solves it
///     place(method, prepared, solved, job) gives the Placement
///
/// It may add `equivalent(method, views)`: an optional other method that does the job of all its methods on this input.
template <class Method>
struct Stages;

namespace detail {

/// Makes each axis's entry of largest magnitude positive. Returns how many axes come before any that are zero.
inline Index sign_axes(Placement& placed, const Ranks& ranks = Ranks::alone()) {
  std::vector<double> signs = column_extremes(placed.axes, ranks);
  Index filled = std::ssize(signs);
  while (filled > 0 && signs[filled - 1] == 0) --filled;
  for (double& sign : signs) sign = sign < 0 ? -1 : 1;
  scale_columns(placed.axes, signs);
  for (const auto& mapping : placed.mappings) mapping->sign_axes(signs);
  return filled;
}

inline Fitted finish(Placement placed, Job& job) {
  const Index axes = placed.axes.cols();
  check_coordinates(placed.axes);
  if (const Index filled = sign_axes(placed, job.ranks()); filled < axes) {
    job.note(text("the data has rank enough for only ", filled, " of the ", axes, " axes; the others are zero"));
  } else if (placed.diagnostics.eigengap.value_or(1) < 1e-6) {
    job.note(text("eigenvalue ", filled,
                  " is repeated beyond the last axis, so that axis is one of many that are equally good; ask for more "
                  "dimensions to keep them all"));
  }
  for (double& value : placed.eigenvalues) {
    if (!std::isinf(value) && std::fpclassify(value) != FP_SUBNORMAL) continue;
    job.note("the eigenvalues are beyond the range of a double; the axes are unaffected");
    value = std::min(value, std::numeric_limits<double>::max());
  }
  Report report = job.finish();
  if (job.with_spares(0) > 0) report.spectrum = placed.eigenvalues;
  report.eigenvalues = std::move(placed.eigenvalues);
  report.eigenvalues.resize(axes, 0);
  report.solver = std::move(placed.diagnostics);
  return {placed.mappings.size() == 1 ? Data(std::move(placed.axes)) : Data(),
          {placed.mappings.begin(), placed.mappings.end()},
          std::move(report),
          std::move(placed.match_weights)};
}

template <class Method>
Placement follow_road(const Method& method, std::span<const Input> views, Job& job) {
  if constexpr (requires { method.equivalent(views, job); }) {
    if (const auto other = method.equivalent(views, job)) return follow_road(*other, views, job);
  }
  if constexpr (requires { Stages<Method>::equivalent(method, views); }) {
    if (const auto other = Stages<Method>::equivalent(method, views)) return follow_road(*other, views, job);
  }
  if constexpr (requires { sizeof(Stages<Method>); }) {
    auto prepared = Stages<Method>::prepare(method, views, job);
    auto solved = Stages<Method>::solve(method, prepared, job);
    job.stage("model");
    return Stages<Method>::place(method, prepared, std::move(solved), job);
  } else {
    refuse(job.method(), " is of no family, and names no equivalent for this input");
  }
}

}  // namespace detail

/// `fit` without Eigen, for a method of any family. A method may have a member `equivalent(views, job)`, which gives an
/// optional other method that does its job on this input. Only `eigenweave::mpi` gives `ranks`, for
/// the methods that it has checked.
template <class Method>
Fitted fit_views(const Method& method, std::span<const Input> views, const Context& context = {},
                 const Ranks& ranks = Ranks::alone()) {
  Job job(context, ranks);
  job.report().method = method.name;
  job.stage("input");
  double input_bytes = 0;
  for (const Input& view : views) {
    check_shape(view);
    input_bytes += view.data.bytes();
  }
  const Job::Accounting accounting(job, input_bytes);
  std::vector<Input> prepared(views.begin(), views.end());
  std::vector<Intake> intakes;
  for (Input& view : prepared) {
    if (view.kernel && views.size() == 1)
      refuse("a view's own kernel is for the cross-view methods; give its matrix as affinities");
    intakes.push_back({view.column_names, Preparation::learn(view, job)});
  }
  Placement placed = detail::follow_road(method, prepared, job);
  if (views.size() == 1 && views.front().steps.empty()) detail::note_raw_counts(views.front(), placed.axes, job);
  for (std::size_t i = 0; i < intakes.size(); ++i) placed.mappings[i]->set_intake(std::move(intakes[i]));
  return detail::finish(std::move(placed), job);
}

}  // namespace eigenweave
