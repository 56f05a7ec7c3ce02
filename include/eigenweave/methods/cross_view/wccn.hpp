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
  static constexpr std::string_view name = "wccn";
  static constexpr CrossViewTraits traits{.needs = Needs::labels_or_pairs};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;  ///< Of the whitening. The regression has the default one.
  Scaling scaling = Scaling::constraint;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    const bool by_class = !data[0].labels().empty();
    return whiten(data, predictions_of_narrowest(data), by_class ? data.same_class() : data.pairs(), ridge);
  }
};

}  // namespace eigenweave
