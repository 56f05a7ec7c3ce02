#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/linear/projection.hpp>
#include <eigenweave/linear/quotient.hpp>
#include <eigenweave/prepare/wild_rows.hpp>
#include <eigenweave/stages/road.hpp>

// The linear family: methods of one view that learn a matrix.

namespace eigenweave {

/// What a linear method needs of its input.
struct LinearTraits {
  bool labels = false;         ///< Whether every row must have a class.
  bool distinct_rows = false;  ///< Whether copies of a row are left out, since they would fill its neighbourhood.
};

/// Checked Euclidean features.
struct Columns {
  const Input& input;     ///< The features as they came, after any steps.
  ColumnMoments moments;  ///< Each column's mean and deviation.
};

/// Axes as weights on the centred columns.
struct LinearAxes {
  AffineMap map;                    ///< From features to coordinates, with a column for each dimension.
  std::vector<double> eigenvalues;  ///< The value behind each axis that the data can fill, and any spare ones.
  SolverReport diagnostics;         ///< The solver's strategy and residuals.
};

/// A linear graph embedding. `problem` states a quotient of two symmetric forms, of which the constraint is positive
/// definite. The members `traits`, `energy` and `standardize` are read if the method has them.
template <class Method>
concept LinearMethod = requires(const Method& method, const Features& features) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.problem(features) } -> std::same_as<Quotient>;
};

/// A linear method that takes the columns as they are, and not their principal components.
template <class Method>
concept ColumnMethod = requires(const Method& method, const Columns& columns, Job& job) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.axes(columns, job) } -> std::same_as<LinearAxes>;
};

namespace detail {

inline void check_classes(const Input& input, const std::string& method) {
  if (input.labels.empty()) refuse(method, " needs labels; give a class for each row");
  const Vertex first = input.labels.class_of_row().front();
  if (const std::vector<double> sizes = input.labels.class_sizes(); sizes[first] == sum_of(sizes)) {
    refuse("every row is of class '", input.labels.names()[first], "'; ", method, " needs two classes");
  }
}

/// Equal rows of different classes both stay.
inline Input without_copies(const Input& input, bool by_class, Job& job) {
  const std::vector<Vertex> first = Samples(input, job).first_copies(job);
  const auto classes = input.labels.class_of_row();
  std::set<std::pair<Vertex, Vertex>> other_classes;
  std::vector<Vertex> kept;
  for (Vertex i = 0; i < std::ssize(first); ++i) {
    const bool differs = by_class && classes[i] != classes[first[i]];
    if (first[i] == i || (differs && other_classes.emplace(first[i], classes[i]).second)) kept.push_back(i);
  }
  if (kept.size() == first.size()) return input;
  job.note(text(first.size() - kept.size(), " repeated rows were left out of the fit; copies get equal coordinates"));
  return {.data = input.data.select(kept, job), .labels = input.labels.select(kept)};
}

struct LinearSettings {
  Index dimensions;
  LinearTraits traits = {};
  double energy = default_energy;
  std::optional<bool> standardize = {};

  template <class Method>
  explicit LinearSettings(const Method& method) : dimensions(method.dimensions) {
    if constexpr (requires { Method::traits; }) traits = Method::traits;
    if constexpr (requires { method.energy; }) energy = method.energy;
    if constexpr (requires { method.standardize; }) standardize = method.standardize;
  }
};

inline Features features_of(const Columns& columns, const LinearSettings& settings, Job& job) {
  Input input = columns.input;
  const std::optional<Data> tamed =
      settings.energy < 1 ? with_wild_rows_tamed(input.data, columns.moments, "the input", job) : std::nullopt;
  if (tamed) input.data = *tamed;
  const ColumnMoments moments = tamed ? column_moments(input.data, job) : columns.moments;
  const bool standardize = should_standardize(input, moments, settings.standardize, "the input", job);
  const Input training = settings.traits.distinct_rows ? without_copies(input, settings.traits.labels, job) : input;
  Features features(training, training.rows() < input.rows() ? column_moments(training.data, job) : moments,
                    standardize, settings.energy, job);
  job.chose("principal components", text(features.cols()));
  if (features.cols() < std::min(settings.dimensions, input.data.cols()) && settings.energy < 1) {
    job.note(
        text("energy ", settings.energy, " keeps ", features.cols(), " principal components; raise it for more axes"));
  }
  return features;
}

}  // namespace detail

template <class Method>
requires LinearMethod<Method> || ColumnMethod<Method>
/// The stages of the linear family.
struct Stages<Method> {
  /// Checks the features, the dimensions and any labels that the method needs.
  static Columns prepare(const Method& method, std::span<const Input> views, Job& job) {
    const Input& input = views.front();
    Columns columns{input, checked_moments(input, job)};
    const Index rows = job.ranks().sum(input.rows());
    detail::check_dimensions(method.dimensions, rows, std::max(rows - 1, std::min(rows, input.data.cols())));
    if (detail::LinearSettings(method).traits.labels) {
      detail::check_classes(input, job.method());
    } else {
      detail::note_unused_labels(input, job);
    }
    return columns;
  }

  /// Finds the method's axes as weights on the columns.
  static LinearAxes solve(const Method& method, const Columns& columns, Job& job) {
    job.stage("principal axes");
    if constexpr (ColumnMethod<Method>) {
      return method.axes(columns, job);
    } else {
      const Features features = features_of(columns, detail::LinearSettings(method), job);
      job.stage("graphs");
      Eigenpairs pairs = solve_quotient(features, method.problem(features), method.dimensions);
      Array<double> directions(pairs.vectors.rows(), method.dimensions, 0);
      copy(pairs.vectors.view(), directions.view().middle_cols(0, pairs.vectors.cols()));
      return {features.map_with_loadings(directions), std::move(pairs.values), std::move(pairs.diagnostics)};
    }
  }

  /// Projects the training rows, and keeps the map for new ones.
  static Placement place(const Method& /*method*/, const Columns& columns, LinearAxes found, Job& job) {
    Array<double> embedding = found.map(columns.input, job);
    detail::note_concentration(embedding.view().middle_cols(0, std::min<Index>(embedding.cols(), 3)), "outliers", job);
    return {std::move(embedding),
            {std::make_shared<Projection>(std::move(found.map), job.ranks().size() == 1)},
            std::move(found.eigenvalues),
            std::move(found.diagnostics)};
  }
};

}  // namespace eigenweave
