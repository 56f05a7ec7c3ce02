#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view LPP: keeps together the rows that are neighbours across the views in the space of PLS, for unit
/// degree-weighted variance in each view.
struct Cvlpp {
  static constexpr std::string_view name = "cvlpp";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    return correlate(data, data.assemble({.between = data.near(neighbors)}), ridge);
  }
};

}  // namespace eigenweave
