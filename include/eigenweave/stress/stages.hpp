#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include <eigenweave/graph/geodesics.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/scaling/stages.hpp>
#include <eigenweave/stress/stress_mapping.hpp>

// The stress family: methods that move the points until their distances fit the input's.

namespace eigenweave {

/// What the embedded distances are to keep of the given ones.
enum class Keeps {
  lengths,  ///< The values of the distances.
  order,    ///< Only the ranks of the distances.
};

/// A method that lowers a stress. The members `weights` and `standardize` are read if the method has them.
template <class Method>
concept StressMethod = requires(const Method& method) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { Method::keeps } -> std::convertible_to<Keeps>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.starts_for(Index{2}) } -> std::convertible_to<Index>;
};

namespace detail {

struct StressProblem {
  Samples samples;
  double unit;
  Targets targets;
};

struct StressSolution {
  Descent descent = {};
  double stress = 0;  ///< Kruskal's stress-1.
  Array<double> knots = {};
};

/// Classical scaling. Shortest paths over the known pairs stand in for the missing ones.
inline Array<double> classical_start(const Targets& targets, Index dimensions, const Job& job) {
  Job trial = job.aside();
  const Index rows = targets.lengths.rows();
  Sparse known = targets.is_weighted() ? known_pairs(targets, job) : Sparse();
  if (!targets.is_weighted() || known.entries() == rows * (rows - 1)) {
    return scale_given_matrix(Dense<float>{targets.lengths.view()}, {}, dimensions, trial).pairs.vectors;
  }
  if (const Partition pieces = connected_pieces(known); pieces.parts() > 1) {
    const auto apart = std::find(pieces.part_of_row.begin(), pieces.part_of_row.end(), pieces.parts() - 1);
    refuse("the known distances leave ", pieces.parts(), " groups with none between them, one of them with row ",
           apart - pieces.part_of_row.begin() + 1, " (counting from 1); embed each alone, or give more distances");
  }
  const std::vector<double> keys = row_sums(known);
  const Geodesics geodesics(std::move(known).known_to_be<Order::any>());
  const Landmarks landmarks =
      path_landmarks(geodesics, keys, std::min(rows, std::max<Index>(96, 10 * dimensions)), trial);
  return scale_from_landmarks(landmarks, InnerProductKernel{landmarks.unit}, dimensions, trial).pairs.vectors;
}

inline StressSolution least_stress(Targets& targets, Keeps keeps, Index dimensions, Index starts, Job& job) {
  if (starts < 1) refuse("starts is ", starts, "; give at least 1");
  job.stage("classical scaling");
  const Array<double> classical = classical_start(targets, dimensions, job);
  const double at_one_point = under_stress(Array<double>(classical.rows(), 1, 0), targets, job).stress;

  job.stage("majorization");
  std::optional<MonotoneRegression> regression;
  if (keeps == Keeps::order) regression.emplace(targets);
  const auto refit = [&](ConstView points) {
    if (regression) regression->refit(points, targets, job);
  };
  // An order can be kept exactly by many configurations, and going on to the last digit only collapses them.
  const double negligible = (regression ? 1e-9 : 1e-15) * at_one_point;
  StressSolution best{lower_stress(classical, targets, refit, negligible, job)};
  for (Index start = 1; start < starts && best.descent.end.stress > negligible; ++start) {
    Array<double> points(classical.rows(), dimensions);
    fill_at_random(points, start, job);
    Descent other = lower_stress(std::move(points), targets, refit, negligible, job);
    if (other.end.stress < (1 - 1e-3) * best.descent.end.stress) best.descent = std::move(other);
  }
  refit(best.descent.end.points);
  best.stress = std::sqrt(best.descent.end.stress / at_one_point);
  if (regression) best.knots = regression->knots(targets);
  return best;
}

inline std::vector<ShepardPoint> shepard_points(const StressProblem& problem, ConstView points, const Job& job) {
  const Space& space = problem.samples.space();
  std::vector<ShepardPoint> pairs;
  Random random(job.seed());
  const Index partners = groups_of(points.rows, 3000);
  for (const Vertex i : random.sample(points.rows, 3000)) {
    for (const Vertex j : random.sample(points.rows, 2 * partners)) {
      if (j >= i || (problem.targets.is_weighted() && problem.targets.weights(i, j) == 0)) continue;
      double square = 0;
      for (Index k = 0; k < points.cols; ++k) square += (points(i, k) - points(j, k)) * (points(i, k) - points(j, k));
      pairs.push_back({space.distance(space, i, j), problem.unit * problem.targets.lengths(i, j),
                       problem.unit * std::sqrt(square)});
    }
  }
  return pairs;
}

}  // namespace detail

/// The stages of the stress family.
template <StressMethod Method>
struct Stages<Method> {
  /// Measures every pair.
  static detail::StressProblem prepare(const Method& method, std::span<const Input> views, Job& job) {
    const Index rows = views.front().rows();
    job.require_memory(
        (Method::keeps == Keeps::order ? 12.0 : 4.0) * static_cast<double>(rows) * static_cast<double>(rows),
        text("the table of all distances between ", rows, " rows"),
        "fit a sample of them and transform the rest, or use mds");
    const detail::WithGaps given = detail::WithGaps::of(views.front(), true, job);
    const Samples samples = detail::checked_samples(method, given.filled, job);
    if (!samples.has_all_distances()) refuse(job.method(), " needs distances, and the input is affinities");
    job.stage("distances");
    const double farthest = detail::largest_magnitude(as_column(detail::distances_from_row(samples, 0, job)));
    if (farthest == 0 && given.known.rows() == 0) detail::refuse_equal_rows(rows);
    const double unit = 1 / detail::normalizing_factor(farthest);
    Data weights;
    if constexpr (requires { method.weights; }) weights = method.weights.data;
    detail::Targets targets{detail::lengths_between(samples, samples, unit, job),
                            detail::checked_weights(weights, given.known, rows)};
    for (Index i = 0; i < rows; ++i) targets.lengths(i, i) = 0;
    return {samples, unit, std::move(targets)};
  }

  /// Descends from each start, and keeps the least stress. It leaves the problem's targets as the method made them.
  static detail::StressSolution solve(const Method& method, detail::StressProblem& problem, Job& job) {
    return least_stress(problem.targets, Method::keeps, method.dimensions, method.starts_for(problem.samples.rows()),
                        job);
  }

  /// Turns the points to their principal axes. The eigenvalues are the sums of squares along those.
  static Placement place(const Method& method, const detail::StressProblem& problem, detail::StressSolution solved,
                         Job& job) {
    Array<double>& points = solved.descent.end.points;
    job.measured("stress", {solved.stress});
    job.report().shepard = shepard_points(problem, points, job);
    if (!solved.descent.has_settled) job.note("the stress was still falling slowly when the iteration ended");
    if (Method::keeps == Keeps::order && solved.stress < 1e-3) {
      job.note(
          "the stress is nearly zero, as when the rows are few or fall into groups that an order cannot place; "
          "compare with mds or smacof");
    }
    center_columns(points);
    Eigenpairs axes = eigenweave::solve(DensePencil{gram(points, job)}, {method.dimensions, End::largest}, job);
    points = product(points, axes.vectors, job);
    const auto mapping = std::make_shared<detail::StressMapping>(problem.samples.kept(false, job), points, problem.unit,
                                                                 std::move(solved.knots));
    scale(points, problem.unit);
    for (double& value : axes.values) value = std::max(value, 0.0) * problem.unit * problem.unit;
    return {std::move(points), {mapping}, std::move(axes.values), {"majorization", solved.descent.steps}};
  }
};

}  // namespace eigenweave
