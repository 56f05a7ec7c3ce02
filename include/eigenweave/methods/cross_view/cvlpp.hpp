#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view LPP: keeps together the rows that are neighbours across the views.
///
///     intrinsic   neighbours between the views, in the guide's space
///     penalty     each view's variance, weighted by that graph's degrees
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicCvlpp {
  static constexpr std::string_view name = "cvlpp";  ///< What reports and the program call the method.
  /// The method takes pairs, or else labels.
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  Index neighbors = 5;  ///< How many rows of the other view each row is joined to, if `graph` leaves that open.
  std::optional<double> energy = {};  ///< The share of variance to keep; by default all, up to 1,000 components.
  double ridge = default_ridge;       ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::ridged;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.
  Edges graph = {};                      ///< The edge rule between the views.
  Weights kernel = {};                   ///< The weight rule, which says how much each edge counts.

  /// The directions of largest correlation along the graph's edges.
  Directions directions(const Views& data) const {
    return correlate(data, data.between(with_default_neighbors(graph, neighbors), kernel), ridge);
  }
};

/// Cross-view LPP with the library's own rules. BasicCvlpp has the options.
using Cvlpp = BasicCvlpp<>;

}  // namespace eigenweave
