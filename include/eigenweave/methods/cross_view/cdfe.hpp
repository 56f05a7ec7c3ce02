#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// What fixes the length of a direction. The unit norm needs no ridge, and matches less well.
enum class CdfeConstraint { variance, unit_norm };

/// Common discriminant feature extraction.
///
///     intrinsic   between the views, the mean over pairs of one class less alpha times the mean over the others;
///                 within each view, beta times its neighbours, a row
///     penalty     each view's variance, or the norm
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicCdfe {
  static constexpr std::string_view name = "cdfe";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;               ///< For a `graph` that leaves its count open.
  std::optional<double> alpha = {};  ///< By default 1, or 0.5 under the unit-norm constraint.
  double beta = 0.1;
  CdfeConstraint constraint = CdfeConstraint::variance;
  std::optional<double> energy = {};
  std::optional<double> ridge = {};  ///< 0.1 by default, and none under the unit-norm constraint.
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};
  Edges graph = {};
  Weights kernel = {};

  Directions directions(const Views& data) const {
    const bool by_variance = constraint == CdfeConstraint::variance;
    const double repulsion = alpha.value_or(by_variance ? 1 : 0.5);
    check_not_negative("alpha", repulsion);
    check_not_negative("beta", beta);
    if (ridge && !by_variance) refuse("ridge has no meaning under cdfe's unit-norm constraint; leave it out");

    const ClassSplit<JointForm> between = data.between_by_class(EveryPair{}, BinaryWeight{});
    const ClassSplit<double> edges = data.class_edges();
    const JointForm roughness = data.in_each([&](const Features& x) {
      return x.per_row(x.edge_form(x.graph(with_default_neighbors(graph, neighbors), kernel)));
    });
    const JointForm variances = data.in_each([](const Features& x) { return x.per_row(x.scatter()); });
    return minimize(
        data, {.intrinsic = 1 / edges.same * between.same - repulsion / edges.other * between.other + beta * roughness,
               .penalty = by_variance ? variances : data.norms(),
               .ridge = by_variance ? ridge.value_or(default_ridge) : 0,
               .indefinite = true});
  }
};

using Cdfe = BasicCdfe<>;

}  // namespace eigenweave
