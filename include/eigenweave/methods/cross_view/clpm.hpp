#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Coupled locality preserving mappings: pulls each query row towards its partner and its partner's neighbours. The
/// reference view should be the better one, such as the higher resolution.
struct Clpm {
  static constexpr std::string_view name = "clpm";                 ///< What reports and the program call the method.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs};  ///< The method needs paired rows.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  Index neighbors = 5;                   ///< How many of its partner's nearest rows a query is pulled towards.
  std::optional<double> energy = {};     ///< The share of variance to keep; by default all, up to 1,000 components.
  double ridge = default_ridge;       ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::ridged;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.

  /// Minimises the distances along those edges, for a fixed variance in each view.
  Directions directions(const TwoViews& data) const {
    const JointForm intrinsic = data.pairs() + data.assemble({.between = data.reference().near(neighbors)});
    return minimize(data, {.intrinsic = intrinsic, .penalty = data.scatters(), .ridge = ridge});
  }
};

}  // namespace eigenweave
