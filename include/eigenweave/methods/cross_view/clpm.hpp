#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Coupled locality preserving mappings: pulls each query row towards its partner and its partner's neighbours. The
/// reference view should be the better one, such as the higher resolution.
struct Clpm {
  static constexpr std::string_view name = "clpm";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    const JointForm intrinsic = data.pairs() + data.assemble({.between = data.reference().near(neighbors)});
    return minimize(data, {.intrinsic = intrinsic, .penalty = data.scatters(), .ridge = ridge});
  }
};

}  // namespace eigenweave
