#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Locality preserving projections (He and Niyogi): the largest eigenvalues of X' W X against X' D X, for a heat-kernel
/// graph W with degrees D. This is the linear counterpart of Laplacian eigenmaps.
struct Lpp {
  static constexpr std::string_view name = "lpp";               ///< What reports and the program call the method.
  static constexpr LinearTraits traits{.distinct_rows = true};  ///< The method is fitted on the distinct rows.

  Index dimensions = 2;            ///< How many axes to find.
  Neighborhood graph = {};         ///< Which rows are joined; by default each to its 5 nearest.
  double energy = default_energy;  ///< The share of the variance that is kept before the fit.
  double ridge = default_ridge;    ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::correlation;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};    ///< Whether to scale columns to variance 1; by default if units differ.

  /// X' W X against the ridged X' D X. It also reports the graph's pieces.
  Quotient problem(const Features& x) const {
    const Graph near = x.graph(neighborhood_in(x, graph, 5), HeatKernel{});
    x.job().report().pieces = connected_pieces(near).parts();
    const JointForm edges = edge_form(x.scores(), near, x.scores(), x.job());
    return {
        .objective = edges.own(0) - 0.5 * edges.tied(), .constraint = edges.own(0).ridged(ridge), .scaling = scaling};
  }
};

}  // namespace eigenweave
