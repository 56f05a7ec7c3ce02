#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// What fixes the length of a direction. The unit norm needs no ridge, and matches less well.
enum class CdfeConstraint { variance, unit_norm };

/// Common discriminant feature extraction: the mean squared distance within classes, less alpha times that between
/// classes, plus beta times each view's roughness over its own neighbours.
struct Cdfe {
  static constexpr std::string_view name = "cdfe";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;
  std::optional<double> alpha = {};  ///< By default 1, or 0.5 under the unit-norm constraint.
  double beta = 0.1;
  CdfeConstraint constraint = CdfeConstraint::variance;
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< 0.1 by default, and none under the unit-norm constraint.
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    const bool by_variance = constraint == CdfeConstraint::variance;
    const double repulsion = alpha.value_or(by_variance ? 1 : 0.5);
    check_not_negative("alpha", repulsion);
    check_not_negative("beta", beta);
    if (ridge && !by_variance) refuse("ridge has no meaning under cdfe's unit-norm constraint; leave it out");
    const Features& a = data.query();
    const Features& b = data.reference();
    const double per_a = 1 / static_cast<double>(a.rows());
    const double per_b = 1 / static_cast<double>(b.rows());
    const JointForm separation =
        1 / data.same_class_edges() * data.same_class() - repulsion / data.other_class_edges() * data.other_class();
    const JointForm roughness = data.assemble({.within_query = a.near(neighbors),
                                               .within_reference = b.near(neighbors),
                                               .query_beta = per_a,
                                               .reference_beta = per_b});
    return minimize(
        data, {.intrinsic = separation + beta * roughness,
               .penalty = by_variance ? JointForm::separate(per_a * a.scatter(), per_b * b.scatter()) : data.norms(),
               .ridge = by_variance ? ridge.value_or(default_ridge) : 0,
               .indefinite = true});
  }
};

}  // namespace eigenweave
