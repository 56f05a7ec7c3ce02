#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <eigenweave/views/directions.hpp>

namespace eigenweave {

/// Options that every cross-view method takes.
struct ViewOptions {
  /// Whether row i shows the same thing in every view. By default it does if the row counts agree, and the labels too.
  std::optional<bool> paired = {};
  /// Replaces each view by Gaussian kernel features, for views whose relation is not linear. The default energy is then
  /// 0.999.
  bool kernel = false;
  std::optional<Index> landmarks = {};  ///< How many rows the kernel features are measured to; 1,500 by default.
  /// For views with the same columns: pulls their maps together. Try 1.
  std::optional<double> coupling = {};
  std::optional<double> width = {};  ///< The kernel's width, as a share of the root mean square distance; 1 by default.
  std::vector<double> ridges = {};   ///< A ridge for each view, in place of the method's `ridge`.
  bool choose_ridges = false;        ///< Whether to choose each view's ridge by the correlation on held-out rows.
  /// Asks for the figure "held_out_correlation" over so many folds. Where other options need it, there are 5 by
  /// default.
  std::optional<Index> folds = {};
  Index permutations = 0;  ///< How many seeded shuffles give the figure "p_value". Try 999.
};

/// What ties the views' rows together.
enum class Needs {
  nothing,          ///< The method sees one pooled view.
  pairs,            ///< Row i of each view is one thing.
  labels,           ///< Each row has a class.
  pairs_or_labels,  ///< Pairs if there are any, and otherwise labels.
  labels_or_pairs,  ///< Labels if there are any, and otherwise pairs.
};

/// Whether the views share their principal axes and their mean.
enum class Basis {
  own,     ///< Each view has its own principal axes. Candidates on which the views disagree are dropped.
  shared,  ///< One set of axes, and each view its own mean. The directions are taken as they come.
  pooled,  ///< One set of axes and one mean. The directions are taken as they come.
};

/// What a cross-view method needs of its input.
struct CrossViewTraits {
  Needs needs = Needs::labels_or_pairs;  ///< What must tie the views' rows together.
  Basis basis = Basis::own;              ///< Whether the views share their principal axes.
  double energy = 1;  ///< The share of the variance kept if the method gives none. Kernel features keep 0.999.
  /// Whether the defaults give the textbook method, which keeps any number of components and every row as it is.
  bool is_textbook = false;
  /// Whether any orthonormal axes serve when every component is kept, even along which nothing varies.
  bool takes_any_axes = false;
  bool keeps_columns = false;  ///< Whether the method is about the columns themselves, and takes no components.
};

/// A method that learns one map for each of several views. `directions` states its forms and hands them to a function
/// of directions.hpp. It takes `Views`, or `TwoViews` if the method is for two only. The members `traits`,
/// `dimensions`, `energy`, `scaling`, `standardize` and `views` are read if the method has them.
template <class Method>
concept CrossViewMethod = std::copy_constructible<Method> && requires(const Method& method, const TwoViews& data) {
  { method.name } -> std::convertible_to<std::string_view>;
  { method.directions(data) } -> std::same_as<Directions>;
};

/// A cross-view method with every member that is read, so that a list can hold several kinds.
struct CrossViewProblem {
  std::string name = {};                 ///< What reports and messages call the method.
  CrossViewTraits traits = {};           ///< What the method needs of its input.
  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of each view's variance to keep; see energy_of().
  Scaling scaling = Scaling::ridged;     ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.
  std::function<Directions(const Views&)> directions = {};  ///< Calls a copy of the method.

  bool takes_pairs_as_classes = false;  ///< Whether each pair counts as a class where there are no labels.

  /// The share of a view's variance to keep: `energy`, or else 0.999 for kernel features and the traits' for others.
  double energy_of(bool kernel_features) const { return energy.value_or(kernel_features ? 0.999 : traits.energy); }
  /// Whether all views get one set of principal axes, by the traits or through coupling.
  bool shares_axes() const { return traits.basis != Basis::own || views.coupling.value_or(0) > 0; }
};

/// A copy of the problem, so that one serves wherever a method does.
inline CrossViewProblem problem_of(const CrossViewProblem& problem) { return problem; }

/// Gathers the members that a method has into a problem, with defaults for the rest.
template <CrossViewMethod Method>
CrossViewProblem problem_of(const Method& method) {
  CrossViewProblem problem{.name = std::string(method.name)};
  problem.directions = [method](const Views& data) {
    if constexpr (requires { method.directions(data); }) {
      return method.directions(data);
    } else {
      return method.directions(TwoViews(data));
    }
  };
  if constexpr (requires { method.traits; }) problem.traits = method.traits;
  if constexpr (requires { method.dimensions; }) problem.dimensions = method.dimensions;
  if constexpr (requires { method.energy; }) problem.energy = method.energy;
  if constexpr (requires { method.scaling; }) problem.scaling = method.scaling;
  if constexpr (requires { method.standardize; }) problem.standardize = method.standardize;
  if constexpr (requires { method.resolved_standardize(); }) problem.standardize = method.resolved_standardize();
  if constexpr (requires { method.views; }) problem.views = method.views;
  return problem;
}

}  // namespace eigenweave
