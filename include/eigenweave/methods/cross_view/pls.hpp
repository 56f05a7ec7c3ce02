#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Partial least squares: the unit-norm weights whose coordinates have the largest covariance, over pairs or, without
/// them, over rows of one class. By default it is the textbook method, and the eigenvalues are the covariances.
struct Pls {
  static constexpr std::string_view name = "pls";
  static constexpr CrossViewTraits traits{
      .needs = Needs::pairs_or_labels, .energy = 1, .standardize_at_full_energy = false, .takes_any_axes = true};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< Changes nothing, which the report then says.
  Scaling scaling = Scaling::unit_norm;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    check_not_negative("ridge", ridge.value_or(0));
    if (ridge > 0)
      data.job().note("a ridge leaves the directions of pls as they are, since its constraint is the identity");
    Directions found = covary(data, data.matched_products(), dimensions.value_or(every_axis));
    if (scaling != Scaling::unit_norm) return found;
    const double edges = data.paired() ? static_cast<double>(data.query().rows() - 1) : data.class_edges().same;
    for (double& value : found.values) value = value / edges * data.query().unit() * data.reference().unit();
    return found;
  }
};

/// The name of PLS in "Cross-view Graph Embedding".
using Cvpca = Pls;

}  // namespace eigenweave
