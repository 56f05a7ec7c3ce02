#include "model/prepared_views.hpp"

#include <eigenweave/algebra/dense.hpp>

namespace eigenweave {
namespace detail {
namespace {

using Lift = PreparedViews::Lift;

constexpr Index default_landmarks = 1500;

void append_rows(const Data& data, Sparse& to) {
  std::vector<double> row(data.sparse() != nullptr ? 0 : data.cols());
  for (Index i = 0; i < data.rows(); ++i) {
    if (const Sparse* from = data.sparse()) {
      for (Index at = from->starts[i]; at < from->starts[i + 1]; ++at) to.append(from->columns[at], from->values[at]);
    } else {
      data.read_rows(i, as_column(row).transposed());
      for (Vertex j = 0; j < data.cols(); ++j) to.append(j, row[j]);
    }
    to.end_row();
  }
}

Data stack(const Data& top, const Data& bottom, const Job& job) {
  if (top.sparse() != nullptr || bottom.sparse() != nullptr) {
    Sparse both{.cols = top.cols()};
    append_rows(top, both);
    append_rows(bottom, both);
    return both;
  }
  job.require_memory(8.0 * static_cast<double>((top.rows() + bottom.rows()) * top.cols()), "pooling the views",
                     "use fewer rows, or a method with a basis for each view");
  Array<double> both(top.rows() + bottom.rows(), top.cols());
  top.read_rows(0, both.view().middle_rows(0, top.rows()));
  bottom.read_rows(0, both.view().middle_rows(top.rows(), bottom.rows()));
  return both;
}

Labels stack(const Labels& top, const Labels& bottom) {
  std::vector<std::string> names;
  for (const Labels* part : {&top, &bottom}) {
    for (const Vertex label : part->class_of_row()) names.push_back(part->names()[label]);
  }
  return Labels(names);
}

Data nystrom_features(const Lift& lift, const Data& data, const Job& job) {
  Array<double> by_landmark(lift.kernel(data, job).view().transposed());
  solve_triangular(lift.root, Triangle::upper_transposed, by_landmark, job);
  return Data(std::move(by_landmark)).transposed();
}

Features prepare(const Input& view, std::string_view whose, const CrossViewProblem& problem, std::optional<Lift>& lift,
                 Job& job) {
  const ColumnMoments moments = moments_of_view(view, whose, job);
  const double energy = problem.resolved_energy();
  std::optional<bool> asked = problem.standardize;
  if (!asked && energy == 1 && !problem.views.kernel) asked = problem.traits.standardize_at_full_energy;
  const bool standardize = should_standardize(view, moments, asked, whose, job);
  const bool keeps_columns =
      energy == 1 && problem.traits.takes_any_axes && !problem.shares_axes() && view.data.cols() < view.rows();
  if (!problem.views.kernel)
    return {view, moments, standardize, keeps_columns ? std::nullopt : std::optional(energy), job};

  job.stage("kernel features");
  LandmarkKernel kernel = LandmarkKernel::choose(view.data, moments, Centering::of(moments, standardize),
                                                 problem.views.landmarks.value_or(default_landmarks), job);
  Array<double> root = kernel.root(job);
  const Input lifted{.data = nystrom_features(lift.emplace(Lift{std::move(kernel), std::move(root)}), view.data, job),
                     .labels = view.labels};
  job.stage("principal axes");
  return {lifted, moments_of_view(lifted, whose, job), false, energy, job};
}

TwoViews prepare_both(const CheckedViews& input, const CrossViewProblem& problem, std::optional<Lift>& query_lift,
                      std::optional<Lift>& reference_lift, Job& job) {
  job.stage("principal axes");
  const auto& [query, reference, paired] = input;
  if (!problem.shares_axes()) {
    Features first = prepare(query, "the query view", problem, query_lift, job);
    return {std::move(first), prepare(reference, "the reference view", problem, reference_lift, job), {}, paired};
  }
  moments_of_view(query, "the query view", job);
  moments_of_view(reference, "the reference view", job);
  const Input both{.data = stack(query.data, reference.data, job),
                   .labels = stack(query.labels, reference.labels).numbered_with(query.labels),
                   .column_names = query.column_names};
  Features pooled = prepare(both, "the views", problem, query_lift, job);
  reference_lift = query_lift;
  const auto on_shared_axes = [&](const Input& view) {
    return Features(query_lift ? nystrom_features(*query_lift, view.data, job) : view.data, pooled, view.labels);
  };
  Features first = on_shared_axes(query);
  Features second = on_shared_axes(reference);
  return {std::move(first), std::move(second), std::move(pooled), paired};
}

// With Nystrom features F = K U^-1, the map (F - mean) M is (K - mean U) U^-1 M.
ViewMap fold(AffineMap map, const std::optional<Lift>& lift, const Job& job) {
  if (!lift) return {.linear = std::move(map)};
  const Array<double> means = product(as_column(map.centering.means).transposed(), lift->root, job);
  map.centering.means.assign(means.values().begin(), means.values().end());
  solve_triangular(lift->root, Triangle::upper, map.matrix, job);
  return {lift->kernel, std::move(map)};
}

}  // namespace

PreparedViews::PreparedViews(const CheckedViews& input, const CrossViewProblem& problem, Job& job)
    : views_(prepare_both(input, problem, query_lift_, reference_lift_, job)) {
  job.chose("principal components", text(views_.query().cols(), " and ", views_.reference().cols()));
  job.chose("paired", input.paired ? "yes" : "no");
}

bool PreparedViews::can_share(const CrossViewProblem& a, const CrossViewProblem& b) {
  const auto recipe = [](const CrossViewProblem& problem) {
    return std::tuple(problem.resolved_energy(), problem.standardize, problem.views.kernel, problem.views.landmarks,
                      problem.shares_axes());
  };
  return recipe(a) == recipe(b) && a.resolved_energy() < 1;
}

std::pair<ViewMap, ViewMap> PreparedViews::solve(const CrossViewProblem& problem) {
  Job& job = views_.job();
  job.stage("graphs");
  const auto size = static_cast<double>(views_.query().cols() + views_.reference().cols());
  job.require_memory(8 * 8 * size * size, "the eigenproblem", "lower the energy");
  views_.set_coupling(problem.views.coupling.value_or(0));
  Directions directions = problem.directions(views_);
  finish_directions(directions, views_, problem);
  const bool pooled = problem.traits.basis == Basis::pooled;
  return {fold((pooled ? views_.pooled() : views_.query()).map(directions.query), query_lift_, job),
          fold((pooled ? views_.pooled() : views_.reference()).map(directions.reference), reference_lift_, job)};
}

}  // namespace detail

FittedViews fit_cross_view(const Input& query, const Input& reference, const CrossViewProblem& problem, Job& job) {
  job.report().method = problem.name;
  const detail::CheckedViews input(query, reference, problem.views.paired, problem.name);
  input.check_for(problem);
  auto [query_map, reference_map] = detail::PreparedViews(input, problem, job).solve(problem);
  return {std::move(query_map), std::move(reference_map), job.finish()};
}

}  // namespace eigenweave
