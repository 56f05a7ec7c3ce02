#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <eigenweave/core/fair_sample.hpp>
#include <eigenweave/prepare/wild_rows.hpp>
#include <eigenweave/views/checked_views.hpp>
#include <eigenweave/views/view_map.hpp>

namespace eigenweave::detail {

/// Takes a view's rows to their Nystrom features F = K U^-1.
struct Lift {
  std::shared_ptr<const LandmarkKernel> kernel;
  Array<double> root;  ///< U, the upper Cholesky factor of the landmarks' own kernel matrix.

  /// The landmarks are a fair sample of the rows.
  static Lift of(const Input& view, const ColumnMoments& moments, const Centering& centering,
                 const ViewOptions& options, const Job& job) {
    const Index count = std::min(options.landmarks.value_or(1500), view.rows());
    if (count < 2) refuse("landmarks is ", count, "; give at least 2");
    job.require_memory(16.0 * static_cast<double>(count * (view.data.cols() + view.rows())), "kernel features",
                       "use fewer landmarks");
    const Data chosen = view.data.select(
        fair_sample(Centered(view.data, centering, job).squared_row_norms(job), count, Random(job.seed())), job);
    const std::shared_ptr<const LandmarkKernel> kernel =
        view.kernel ? std::make_shared<OwnLandmarks>(chosen.to_array(), view.kernel)
                    : GaussianLandmarks::of(chosen, moments, centering, view.rows(), options.width.value_or(1), job);
    const Form among{(*kernel)(chosen, job)};
    constexpr double jitter = 1e-8;  // Close or repeated landmarks make the matrix singular.
    std::optional<Array<double>> root = definite_factor(among.ridged(jitter).matrix, job);
    if (view.kernel && (!root || first_asymmetry(among.matrix, 1e-6 * largest_magnitude(among.matrix)))) {
      refuse("the kernel function is not symmetric and positive semi-definite on these rows, as a kernel must be");
    }
    if (!root) refuse("the landmarks' kernel is singular; look for rows that lie very far from the rest");
    return {kernel, std::move(*root)};
  }

  Data operator()(const Data& data, const Job& job) const {
    Array<double> by_landmark((*kernel)(data, job).view().transposed());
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
  CheckedViews input;
  std::vector<ColumnMoments> moments;

  /// From a view's samples to its features times the directions.
  std::shared_ptr<ViewMap> mapping(Index view, const Features& features, ConstView directions,
                                   bool with_loadings) const {
    if (const LiftPtr& lift = lifts[view]) {
      return std::make_shared<ViewMap>(lift->kernel, lift->folded(features.map(directions), views.job()));
    }
    return std::make_shared<ViewMap>(nullptr,
                                     with_loadings ? features.map_with_loadings(directions) : features.map(directions));
  }
};

/// Whether two problems prepare the views alike.
inline bool prepare_alike(const CrossViewProblem& a, const CrossViewProblem& b) {
  const auto recipe = [](const CrossViewProblem& problem) {
    const CrossViewTraits& traits = problem.traits;
    const ViewOptions& options = problem.views;
    return std::tuple(problem.energy_of(options.kernel), problem.standardize, options.kernel, options.landmarks,
                      options.width, problem.shares_axes(), problem.takes_pairs_as_classes, traits.is_textbook,
                      traits.takes_any_axes, traits.keeps_columns);
  };
  return recipe(a) == recipe(b);
}

inline std::pair<Features, LiftPtr> prepare_view(const Input& view, const ColumnMoments& moments,
                                                 std::string_view whose, const CrossViewProblem& problem, Job& job) {
  const CrossViewTraits& traits = problem.traits;
  const bool has_kernel = problem.views.kernel || view.kernel;
  const double energy = problem.energy_of(has_kernel);
  const bool standardize = !view.kernel && should_standardize(view, moments, problem.standardize, whose, job);
  if (!has_kernel) {
    const bool keeps_columns =
        traits.keeps_columns || (energy == 1 && traits.takes_any_axes && !problem.shares_axes() &&
                                 view.data.cols() < job.ranks().sum(view.rows()));
    return {Features(view, moments, standardize, keeps_columns ? std::nullopt : std::optional(energy), job,
                     problem.energy || traits.is_textbook ? every_axis : most_components),
            nullptr};
  }
  job.stage("kernel features");
  const auto lift =
      std::make_shared<const Lift>(Lift::of(view, moments, Centering::of(moments, standardize), problem.views, job));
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
    if (problem.traits.is_textbook && problem.energy_of(problem.views.kernel) == 1) continue;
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
  const bool lifted = std::any_of(lifts.begin(), lifts.end(), [](const LiftPtr& lift) { return lift != nullptr; });
  return {Views(std::move(features), std::move(pooled), input.paired(), lifted), std::move(lifts), std::move(input),
          std::move(moments)};
}

}  // namespace eigenweave::detail
