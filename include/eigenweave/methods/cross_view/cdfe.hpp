#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// What fixes the length of a direction in BasicCdfe.
enum class CdfeConstraint {
  variance,  ///< Each view's coordinates have a fixed variance.
  unit_norm  ///< The weights have a fixed norm. It needs no ridge, and matches less well.
};

/// Common discriminant feature extraction.
///
///     intrinsic   between the views, the mean over pairs of one class less alpha times the mean over the others;
///                 within each view, beta times its neighbours, a row
///     penalty     each view's variance, or the norm
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicCdfe {
  static constexpr std::string_view name = "cdfe";                  ///< What reports and the program call the method.
  static constexpr CrossViewTraits traits{.needs = Needs::labels};  ///< The method needs labels.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  Index neighbors = 5;               ///< How many rows of its view each row is joined to, if `graph` leaves that open.
  std::optional<double> alpha = {};  ///< The weight of pairs of different classes: 1, or 0.5 under the unit norm.
  double beta = 0.1;                 ///< The weight of smoothness within each view.
  CdfeConstraint constraint = CdfeConstraint::variance;  ///< What fixes the length of a direction.
  std::optional<double> energy = {};  ///< The share of variance to keep; by default all, up to 1,000 components.
  /// Added to each view's variances, as a share of their mean: 0.1 by default. It is refused under the unit norm.
  std::optional<double> ridge = {};
  Scaling scaling = Scaling::ridged;     ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.
  Edges graph = {};                      ///< The edge rule within each view.
  Weights kernel = {};                   ///< The weight rule, which says how much each edge counts.

  /// Minimises the intrinsic form against the constraint.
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

/// Common discriminant feature extraction with the library's own rules. BasicCdfe has the options.
using Cdfe = BasicCdfe<>;

}  // namespace eigenweave
