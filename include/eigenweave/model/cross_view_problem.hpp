#pragma once

#include <functional>
#include <optional>
#include <string>

#include <eigenweave/model/directions.hpp>
#include <eigenweave/model/view_map.hpp>

// A cross-view method with its type erased, and the compiled fit that takes it.

namespace eigenweave {

/// Options that every cross-view method takes.
struct ViewOptions {
  /// Whether row i shows the same thing in both views. By default it does if the row counts agree, and the labels too.
  std::optional<bool> paired = {};
  /// Replaces each view by Gaussian kernel features, for views whose relation is not linear.
  bool kernel = false;
  std::optional<Index> landmarks = {};  ///< Of the kernel; 1,500 by default.
  /// For views with the same columns: pulls their two maps together. Try 1.
  std::optional<double> coupling = {};
};

enum class Needs { nothing, pairs, labels, pairs_or_labels };

enum class Basis {
  own,     ///< Each view has its own principal axes. Candidates on which the views disagree are dropped.
  shared,  ///< One set of axes, and each view its own mean. The directions are taken as they come.
  pooled,  ///< The same with one mean.
};

/// What a cross-view method needs of its input.
struct CrossViewTraits {
  Needs needs = Needs::labels;
  Basis basis = Basis::own;
  double energy = default_energy;  ///< The default, which is 0.999 for kernel features.
  /// The default of `standardize` when every component is kept. Without it, unlike units decide as usual.
  std::optional<bool> standardize_at_full_energy = {};
  /// Whether any orthonormal axes serve when every component is kept, even along which nothing varies.
  bool takes_any_axes = false;
};

struct CrossViewProblem {
  std::string name = {};
  CrossViewTraits traits = {};
  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};
  std::function<Directions(const TwoViews&)> directions = {};

  double resolved_energy() const { return energy.value_or(views.kernel ? 0.999 : traits.energy); }
  bool shares_axes() const { return traits.basis != Basis::own || views.coupling.value_or(0) > 0; }
};

/// Checks and prepares both views, solves the problem and finishes the job.
FittedViews fit_cross_view(const Input& query, const Input& reference, const CrossViewProblem& problem, Job& job);

}  // namespace eigenweave
