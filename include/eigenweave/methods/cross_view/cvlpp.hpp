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
  static constexpr std::string_view name = "cvlpp";
  static constexpr CrossViewTraits traits{.needs = Needs::pairs_or_labels};

  std::optional<Index> dimensions = {};
  Index neighbors = 5;  ///< For a `graph` that leaves its count open.
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};
  Edges graph = {};
  Weights kernel = {};

  Directions directions(const Views& data) const {
    return correlate(data, data.between(with_default_neighbors(graph, neighbors), kernel), ridge);
  }
};

using Cvlpp = BasicCvlpp<>;

}  // namespace eigenweave
