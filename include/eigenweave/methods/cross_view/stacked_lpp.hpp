#pragma once

#include <eigenweave/methods/linear/lpp.hpp>
#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: LPP of their stacked rows.
struct StackedLpp {
  static constexpr std::string_view name = "lpp";  ///< What reports and the program call the method.
  /// The method needs neither pairs nor labels, and pools the views.
  static constexpr CrossViewTraits traits{.needs = Needs::nothing, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  Index neighbors = 5;                   ///< How many of the stacked rows each row is joined to.
  std::optional<double> energy = {};     ///< The share of the variance to keep; 0.95 by default.
  double ridge = default_ridge;  ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::correlation;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};    ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                  ///< Pairing, kernel features, coupling and statistics.

  /// One map for all views, from the problem of Lpp.
  Directions directions(const Views& data) const {
    const Features& x = data.pooled();
    const Lpp lpp{.graph = {.neighbors = std::min(neighbors, x.rows() - 1)}, .ridge = ridge, .scaling = scaling};
    return for_all_views(data, lpp.problem(x));
  }
};

}  // namespace eigenweave
