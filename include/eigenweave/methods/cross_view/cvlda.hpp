#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view LDA: the least squared distance between rows of one class, relative to that between rows of different
/// classes, both across the views. It has at most classes - 1 axes, and takes time linear in the rows.
struct Cvlda {
  static constexpr std::string_view name = "cvlda";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    return minimize(data, {.intrinsic = data.same_class(),
                           .penalty = data.other_class(),
                           .ridge = ridge,
                           .most = data.shared_classes() - 1});
  }
};

}  // namespace eigenweave
