#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Discriminant CCA: the largest covariance over all pairs of one class, for unit variance in each view.
struct Dcca {
  static constexpr std::string_view name = "dcca";                  ///< What reports and the program call the method.
  static constexpr CrossViewTraits traits{.needs = Needs::labels};  ///< The method needs labels.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of variance to keep; by default all, up to 1,000 components.
  double ridge = default_ridge;       ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::ridged;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.

  /// The directions of largest covariance within classes, against each view's ridged scatter.
  Directions directions(const Views& data) const {
    return correlate(data, data.same_class().with_own_terms_of(data.scatters()), ridge);
  }
};

}  // namespace eigenweave
