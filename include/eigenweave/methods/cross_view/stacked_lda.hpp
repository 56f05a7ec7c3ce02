#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: the between-class scatter of their stacked rows against the total.
struct StackedLda {
  static constexpr std::string_view name = "lda";
  static constexpr CrossViewTraits traits{.needs = Needs::labels, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    const Features& x = data.pooled();
    return for_all_views(data, {.objective = x.between_class_scatter(),
                                .constraint = x.scatter().ridged(ridge),
                                .most = x.labels().classes() - 1,
                                .scaling = scaling});
  }
};

}  // namespace eigenweave
