#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Partial least squares: the unit-norm weights whose coordinates have the largest covariance, over pairs or, without
/// them, over rows of one class. By default it is the textbook method, and the eigenvalues are the covariances.
struct Pls {
  static constexpr std::string_view name = "pls";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels, .is_textbook = true, .takes_any_axes = true};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< Changes nothing, which the report then says.
  Scaling scaling = Scaling::unit_norm;
  std::optional<bool> standardize = false;
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    check_not_negative("ridge", ridge.value_or(0));
    if (ridge > 0)
      data.job().note("a ridge leaves the directions of pls as they are, since its constraint is the identity");
    Directions found = covary(data, data.matched_products(), dimensions.value_or(every_axis));
    if (scaling != Scaling::unit_norm) return found;
    const auto rows = static_cast<double>(data.query().rows());
    const double edges = data.paired() ? rows - 1 : data.class_edges().same;
    // A standardised column has variance 1 over n, and a covariance divides by n - 1.
    const auto unit = [&](const Features& x) {
      return x.unit() * (x.is_standardized() && data.paired() ? std::sqrt(edges / rows) : 1);
    };
    for (double& value : found.values) value = value / edges * unit(data.query()) * unit(data.reference());
    return found;
  }
};

/// The name of PLS in "Cross-view Graph Embedding".
using Cvpca = Pls;

}  // namespace eigenweave
