#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: the principal components of their stacked rows. The eigenvalues are
/// their shares of the variance that is kept.
struct StackedPca {
  static constexpr std::string_view name = "pca";  ///< What reports and the program call the method.
  /// The method needs neither pairs nor labels, and pools the views.
  static constexpr CrossViewTraits traits{.needs = Needs::nothing, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of the variance to keep; 0.95 by default.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.

  /// One map for all views, along the largest variance.
  static Directions directions(const Views& data) {
    const Features& x = data.pooled();
    const Form variance = x.per_row(x.scatter());
    return for_all_views(data, {.objective = variance, .constraint = Form::identity(x.cols())});
  }
};

}  // namespace eigenweave
