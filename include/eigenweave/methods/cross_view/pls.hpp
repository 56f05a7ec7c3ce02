#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Partial least squares: the unit-norm weights whose coordinates have the largest covariance, over pairs or, without
/// them, over rows of one class. By default it is the textbook method, and the eigenvalues are the covariances. This is
/// the SVD form, without deflation. More than two views are first scaled to one total variance.
struct Pls {
  static constexpr std::string_view name = "pls";  ///< What reports and the program call the method.
  /// The method takes pairs, or else labels, and by default keeps every component.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels, .is_textbook = true, .takes_any_axes = true};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of each view's variance to keep; by default all.
  std::optional<double> ridge = {};  ///< Accepted as by the other methods, but it changes nothing, and a note says so.
  Scaling scaling = Scaling::unit_norm;     ///< What sets the length of each axis.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.
  ViewOptions views = {};                   ///< Pairing, kernel features, coupling and statistics.

  /// The leading singular vectors of the products between the views.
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
