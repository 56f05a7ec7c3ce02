#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <eigenweave/linear/wild_rows.hpp>
#include <eigenweave/views/checked_views.hpp>
#include <eigenweave/views/view_map.hpp>

namespace eigenweave::detail {

/// Takes a view's rows to their Nystrom features F = K U^-1.
struct Lift {
  LandmarkKernel kernel;
  Array<double> root;  ///< U

  Data operator()(const Data& data, const Job& job) const {
    Array<double> by_landmark(kernel(data, job).view().transposed());
    solve_triangular(root, Triangle::upper_transposed, by_landmark, job);
    return Data(std::move(by_landmark)).transposed();
  }

  /// The map (F - mean) M is (K - mean U) U^-1 M.
  AffineMap folded(AffineMap map, const Job& job) const {
    copy(product(repeated(map.centering.means, 1), root, job).view(), as_column(map.centering.means).transposed());
    solve_triangular(root, Triangle::upper, map.matrix, job);
    return map;
  }
};

/// The time grows with the cube of the components.
constexpr Index most_components = 1000;

using LiftPtr = std::shared_ptr<const Lift>;  ///< Null without kernel features.

/// Views brought to principal components.
struct PreparedViews {
  Views views;
  std::vector<LiftPtr> lifts;

  std::shared_ptr<Mapping> mapping(Index view, AffineMap map) const {
    const LiftPtr& lift = lifts[view];
    if (!lift) return std::make_shared<ViewMap>(std::nullopt, std::move(map));
    return std::make_shared<ViewMap>(lift->kernel, lift->folded(std::move(map), views.job()));
  }
};

/// Whether two problems prepare the views alike.
inline bool prepare_alike(const CrossViewProblem& a, const CrossViewProblem& b) {
  const auto recipe = [](const CrossViewProblem& problem) {
    return std::tuple(problem.resolved_energy(), problem.standardize, problem.views.kernel, problem.views.landmarks,
                      problem.shares_axes());
  };
  return recipe(a) == recipe(b) && a.resolved_energy() < 1;
}

inline std::pair<Features, LiftPtr> prepare_view(const Input& view, const ColumnMoments& moments,
                                                 std::string_view whose, const CrossViewProblem& problem, Job& job) {
  const double energy = problem.resolved_energy();
  const bool standardize = should_standardize(view, moments, problem.standardize, whose, job);
  if (!problem.views.kernel) {
    const bool keeps_columns =
        energy == 1 && problem.traits.takes_any_axes && !problem.shares_axes() && view.data.cols() < view.rows();
    return {Features(view, moments, standardize, keeps_columns ? std::nullopt : std::optional(energy), job,
                     problem.energy || problem.traits.is_textbook ? every_axis : most_components),
            nullptr};
  }
  job.stage("kernel features");
  const LandmarkKernel kernel = LandmarkKernel::choose(view.data, moments, Centering::of(moments, standardize),
                                                       problem.views.landmarks.value_or(1500), job);
  const auto lift = std::make_shared<const Lift>(Lift{kernel, kernel.root(job)});
  const Input lifted{.data = (*lift)(view.data, job), .labels = view.labels};
  job.stage("principal axes");
  return {Features(lifted, checked_moments(lifted, job), false, energy, job), lift};
}

inline Input pooled_rows(const CheckedViews& input, const Job& job) {
  Input all{.data = input[0].data, .labels = input[0].labels, .column_names = input[0].column_names};
  for (Index i = 1; i < input.count(); ++i) {
    all.data = all.data.followed_by(input[i].data, job);
    all.labels = all.labels.followed_by(input[i].labels);
  }
  return all;
}

inline PreparedViews prepare_views(CheckedViews input, const CrossViewProblem& problem, Job& job) {
  job.stage("principal axes");
  std::vector<ColumnMoments> moments;
  for (Index i = 0; i < input.count(); ++i) {
    moments.push_back(input.moments(i, job));
    if (problem.traits.is_textbook && problem.resolved_energy() == 1) continue;
    if (std::optional<Data> tamed = with_wild_rows_tamed(input[i].data, moments[i], input.name(i), job)) {
      input.replace_data(i, std::move(*tamed));
      moments[i] = input.moments(i, job);
    }
  }

  std::vector<Features> features;
  std::vector<LiftPtr> lifts;
  std::optional<Features> pooled;
  if (problem.shares_axes()) {
    const Input all = pooled_rows(input, job);
    auto [axes, lift] = prepare_view(all, checked_moments(all, job), "the views", problem, job);
    for (Index i = 0; i < input.count(); ++i) {
      features.emplace_back(lift ? (*lift)(input[i].data, job) : input[i].data, axes, input[i].labels);
    }
    lifts.assign(input.count(), lift);
    pooled = std::move(axes);
  } else {
    for (Index i = 0; i < input.count(); ++i) {
      auto [own, lift] = prepare_view(input[i], moments[i], input.name(i), problem, job);
      features.push_back(std::move(own));
      lifts.push_back(lift);
    }
  }
  std::string components;
  for (const Features& view : features) components += text(components.empty() ? "" : " and ", view.cols());
  job.chose("principal components", components);
  job.chose("paired", input.paired() ? "yes" : "no");
  return {Views(std::move(features), std::move(pooled), input.paired()), std::move(lifts)};
}

}  // namespace eigenweave::detail
