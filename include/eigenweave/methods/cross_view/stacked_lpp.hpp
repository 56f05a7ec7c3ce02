#pragma once

#include <eigenweave/methods/linear/lpp.hpp>
#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: LPP of their stacked rows.
struct StackedLpp {
  static constexpr std::string_view name = "lpp";
  static constexpr CrossViewTraits traits{.needs = Needs::nothing, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    const Features& x = data.pooled();
    const Lpp lpp{.graph = {.neighbors = std::min(neighbors, x.rows() - 1)}, .ridge = ridge, .scaling = scaling};
    return for_all_views(data, lpp.problem(x));
  }
};

}  // namespace eigenweave
