#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <eigenweave/prepare/checked_samples.hpp>
#include <eigenweave/scaling/all_pairs.hpp>
#include <eigenweave/scaling/corrections.hpp>
#include <eigenweave/scaling/given_kernel.hpp>
#include <eigenweave/scaling/kernel_mapping.hpp>
#include <eigenweave/scaling/landmarks.hpp>
#include <eigenweave/stages/road.hpp>

// The scaling family: methods that take the leading eigenvectors of a centred kernel of all distances.

namespace eigenweave {

/// A method that takes the leading eigenvectors of a centred function of all distances, which `kernel()` gives. The
/// members `correction` and `standardize` are read if the method has them.
template <class Method>
concept KernelMethod = requires(const Method& method) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.landmarks } -> std::convertible_to<std::optional<Index>>;
  { method.kernel() } -> DistanceKernel;
};

namespace detail {

inline std::vector<double> distances_from_row(const Samples& samples, Vertex row, const Job& job) {
  std::vector<double> distances(samples.rows());
  samples.distances_from(samples.select(std::span(&row, 1), job), as_column(distances).transposed(), job);
  return distances;
}

/// Keys for a fair sample: the distances from the two rows that a walk to the farthest row keeps returning to, which
/// seldom depend on the rows' order.
inline std::vector<double> distances_from_extremes(const Samples& samples, const Job& job) {
  std::vector<double> one = distances_from_row(samples, 0, job);
  std::vector<double> other;
  for (int step = 0; step < 4; ++step) {
    const auto farthest = static_cast<Vertex>(std::max_element(one.begin(), one.end()) - one.begin());
    other = std::exchange(one, distances_from_row(samples, farthest, job));
  }
  for (std::size_t i = 0; i < one.size(); ++i) one[i] = std::max(one[i], other[i]) + std::min(one[i], other[i]) / 3;
  return one;
}

/// The negative eigenvalues' share of all eigenvalues' magnitudes, on a seeded sample of the rows.
inline double negative_share(const Samples& samples, InnerProductKernel kernel, const Job& job) {
  const Samples some = samples.select(Random(job.seed()).sample(samples.rows(), 200), job);
  Array<double> products(some.rows(), some.rows());
  some.distances_from(some, products, job);
  kernel.apply(products.view());
  center_both_ways(products);
  double negative = 0;
  double all = 0;
  for (const double value : symmetric_eigenvalues(products)) {
    negative += std::max(-value, 0.0);
    all += std::abs(value);
  }
  return all > 0 ? negative / all : 0;
}

}  // namespace detail

/// The stages of the scaling family: MDS and kernel PCA.
template <KernelMethod Method>
struct Stages<Method> {
  using Kernel = decltype(std::declval<const Method&>().kernel());  ///< The method's function of the distance.
  /// Whether that is the function of classical MDS.
  static constexpr bool of_inner_products = std::is_same_v<Kernel, InnerProductKernel>;

  /// Checked samples, and how they are to be scaled.
  struct Prepared {
    const Input& input;                   ///< The samples as they came, after any steps.
    Kernel kernel;                        ///< The method's function, with any open width still open.
    Samples samples;                      ///< The rows, seen through their distances.
    std::optional<Index> landmarks = {};  ///< How many to use; none means the exact method.
  };

  /// The axes, and the rows that they were measured from.
  struct Solved {
    Scaled<Kernel> scaled;               ///< The coordinates and their triangulation.
    std::vector<Vertex> landmarks = {};  ///< The anchors' rows; empty if every row is one.
  };

  /// The method's `correction`, or Correction::none if it has no such member.
  static Correction correction_of([[maybe_unused]] const Method& method) {
    if constexpr (requires { Correction{method.correction}; }) return method.correction;
    return Correction::none;
  }

  /// The method for a full matrix of affinities, which is the kernel itself; nothing for other input.
  static std::optional<GivenKernel> equivalent(const Method& method, std::span<const Input> views) {
    const Input& input = views.front();
    if (input.kind != InputKind::affinities || input.data.sparse() != nullptr) return {};
    bool shapes_kernel = method.landmarks.value_or(all_landmarks) < input.rows() || input.metric != Metric::euclidean;
    if constexpr (requires { method.width.has_value(); }) shapes_kernel = shapes_kernel || method.width;
    if constexpr (requires { method.standardize; })
      shapes_kernel = shapes_kernel || std::optional<bool>(method.standardize).value_or(false);
    if (shapes_kernel || correction_of(method) != Correction::none) {
      refuse(
          "given affinities are the whole kernel, so leave out width, landmarks, standardize, correction and metric");
    }
    return GivenKernel{method.dimensions};
  }

  /// Checks that every pair has a distance, and settles the number of landmarks.
  static Prepared prepare(const Method& method, std::span<const Input> views, Job& job) {
    const Input& input = views.front();
    Prepared prepared{input, method.kernel(), detail::checked_samples(method, input, job)};
    if (!prepared.samples.has_all_distances()) {
      refuse(job.method(), " needs every distance, and the input is a graph of ", name_of(input.kind),
             "; use isomap for a graph of distances, and diffusion or laplacian for one of affinities");
    }
    const bool given = input.kind == InputKind::distances;
    const bool corrects = correction_of(method) != Correction::none;
    if (corrects && method.landmarks.value_or(all_landmarks) < input.rows()) {
      refuse("a correction needs every distance; leave out landmarks");
    }
    const std::optional<Index> asked = (given || corrects) && !method.landmarks ? all_landmarks : method.landmarks;
    check_landmarks(asked, input.rows(), method.dimensions, given && of_inner_products ? 0 : sizeof(double), job);
    prepared.landmarks = landmark_count(asked, input.rows(), method.dimensions);
    return prepared;
  }

  /// Measures all pairs, or the rows to the landmarks, and scales them.
  static Solved solve(const Method& method, const Prepared& prepared, Job& job) {
    job.stage("distances");
    const Samples& samples = prepared.samples;
    const std::vector<double> from_first = detail::distances_from_row(samples, 0, job);
    if (detail::largest_magnitude(as_column(from_first)) == 0) detail::refuse_equal_rows(samples.rows());
    const double unit = detail::unit_of(as_column(from_first));

    if (prepared.landmarks) {
      const auto measure = [&](std::span<const Vertex> rows, View<double> out) {
        samples.distances_from(samples.select(rows, job), out, job);
      };
      const Landmarks chosen =
          choose_landmarks(detail::distances_from_extremes(samples, job), *prepared.landmarks, measure, job);
      const auto root_mean_square = [&] { return chosen.root_mean_square_distance(); };
      const Kernel kernel = prepared.kernel.fitted(unit, root_mean_square, job);
      return {scale_from_landmarks(chosen, kernel, method.dimensions, job), chosen.rows};
    }
    const Index axes = job.with_spares(method.dimensions);
    if constexpr (of_inner_products) {
      if (correction_of(method) != Correction::none) {
        return {detail::scale_corrected(samples, correction_of(method), unit, axes, job)};
      }
      if (prepared.input.kind == InputKind::distances) {
        return {detail::scale_given_matrix(prepared.input.data, {unit}, axes, job)};
      }
    }
    return {detail::scale_all_pairs(samples, prepared.kernel, unit, axes, job)};
  }

  /// Drops the spare axes, reports the shares of the variance, and keeps what new samples need.
  static Placement place(const Method& method, const Prepared& prepared, Solved solved, Job& job) {
    solved.scaled.keep(method.dimensions);
    auto& [pairs, triangulation, shares] = solved.scaled;
    double negative = 0;
    if constexpr (of_inner_products) {
      negative = detail::negative_share(prepared.samples, triangulation.kernel, job);
      job.measured("negative_share", {negative});
    }
    if (!shares.empty()) {
      // The positive eigenvalues add up to more than the trace, by what the negative ones take off.
      const double positive = (1 - negative) / std::max(1 - 2 * negative, 1e-3);
      scale(as_column(shares), 1 / std::max(positive, sum_of(shares)));
      job.measured("variance_share", shares);
    }
    detail::note_concentration(pairs.vectors, "outliers", job);
    const auto mapping = std::make_shared<KernelMapping<Kernel>>(prepared.samples.kept(false, job), solved.landmarks,
                                                                 std::move(triangulation), job);
    return {std::move(pairs.vectors), {mapping}, std::move(pairs.values), std::move(pairs.diagnostics)};
  }
};

}  // namespace eigenweave
