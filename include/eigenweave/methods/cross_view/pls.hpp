#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Partial least squares: the unit-norm weights whose coordinates have the largest covariance, over pairs or, without
/// them, over rows of one class. By default it is the textbook method, and the eigenvalues are the covariances. This is
/// the SVD form, without deflation. More than two views are first scaled to one total variance.
struct Pls {
  static constexpr std::string_view name = "pls";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels, .is_textbook = true, .takes_any_axes = true};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< Changes nothing, which the report then says.
  Scaling scaling = Scaling::unit_norm;
  std::optional<bool> standardize = false;
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    check_not_negative("ridge", ridge.value_or(0));
    if (ridge > 0 || data.has_ridges()) {
      data.job().note("a ridge leaves the directions of pls as they are, since its constraint is the identity");
    }
    Directions found = covary(data, data.matched_products(), data.job().with_spares(dimensions.value_or(every_axis)));
    return scaling == Scaling::unit_norm ? as_covariances(std::move(found), data) : found;
  }
};

/// The name of PLS in "Cross-view Graph Embedding".
using Cvpca = Pls;

}  // namespace eigenweave
