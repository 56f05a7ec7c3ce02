#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Discriminant CCA: the largest covariance over all pairs of one class, for unit variance in each view.
struct Dcca {
  static constexpr std::string_view name = "dcca";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    return correlate(data, data.same_class().with_own_terms_of(data.scatters()), ridge);
  }
};

}  // namespace eigenweave
