#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view LDA. It has at most classes - 1 axes, and takes time linear in the rows.
///
///     intrinsic   every pair of one class between the views
///     penalty     every pair of different classes between the views
struct Cvlda {
  static constexpr std::string_view name = "cvlda";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const Views& data) const {
    const ClassSplit<JointForm> between = data.between_by_class(EveryPair{}, BinaryWeight{});
    return minimize(
        data, {.intrinsic = between.same, .penalty = between.other, .ridge = ridge, .most = data.shared_classes() - 1});
  }
};

}  // namespace eigenweave
