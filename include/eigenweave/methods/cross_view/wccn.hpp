#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Within-class covariance normalisation. Every view predicts the narrowest by ridge regression. That space is then
/// whitened by the differences within a class, or within a pair, and keeps every direction. So it also suits classes
/// that training never saw. `views.coupling` draws the regression towards the identity: make it 1000 for views whose
/// columns mean the same.
struct Wccn {
  static constexpr std::string_view name = "wccn";  ///< What reports and the program call the method.
  /// The method takes labels, or else pairs.
  static constexpr CrossViewTraits traits{.needs = Needs::labels_or_pairs};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of variance to keep; by default all, up to 1,000 components.
  /// Added in the whitening, as a share of the mean variance. The regression keeps the default.
  double ridge = default_ridge;
  Scaling scaling = Scaling::constraint;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};   ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                 ///< Pairing, kernel features, coupling and statistics.

  /// The whitened span of the views' predictions.
  Directions directions(const Views& data) const {
    const bool by_class = !data[0].labels().empty();
    return whiten(data, predictions_of_narrowest(data), by_class ? data.same_class() : data.pairs(), ridge);
  }
};

}  // namespace eigenweave
