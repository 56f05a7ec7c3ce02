#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view LDA. It has at most classes - 1 axes, and takes time linear in the rows.
///
///     intrinsic   every pair of one class between the views
///     penalty     every pair of different classes between the views
struct Cvlda {
  static constexpr std::string_view name = "cvlda";                 ///< What reports and the program call the method.
  static constexpr CrossViewTraits traits{.needs = Needs::labels};  ///< The method needs labels.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of variance to keep; by default all, up to 1,000 components.
  double ridge = default_ridge;       ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::ridged;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.

  /// Minimises the distances within classes against those between classes.
  Directions directions(const Views& data) const {
    const ClassSplit<JointForm> between = data.between_by_class(EveryPair{}, BinaryWeight{});
    return minimize(
        data, {.intrinsic = between.same, .penalty = between.other, .ridge = ridge, .most = data.shared_classes() - 1});
  }
};

}  // namespace eigenweave
