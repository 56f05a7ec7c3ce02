#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: the between-class scatter of their stacked rows against the total.
struct StackedLda {
  static constexpr std::string_view name = "lda";  ///< What reports and the program call the method.
  /// The method needs labels, and pools the views.
  static constexpr CrossViewTraits traits{.needs = Needs::labels, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of the variance to keep; 0.95 by default.
  double ridge = default_ridge;  ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::correlation;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};    ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                  ///< Pairing, kernel features, coupling and statistics.

  /// One map for all views, with at most classes - 1 axes.
  Directions directions(const Views& data) const {
    const Features& x = data.pooled();
    return for_all_views(data, {.objective = x.between_class_scatter(),
                                .constraint = x.scatter().ridged(ridge),
                                .most = x.labels().classes() - 1,
                                .scaling = scaling});
  }
};

}  // namespace eigenweave
