#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Locality preserving projections (He and Niyogi): the largest eigenvalues of X' W X against X' D X, for a heat-kernel
/// graph W with degrees D. This is the linear counterpart of Laplacian eigenmaps.
struct Lpp {
  static constexpr std::string_view name = "lpp";
  static constexpr LinearTraits traits{.distinct_rows = true};

  Index dimensions = 2;
  Neighborhood graph = {};  ///< 5 neighbours by default.
  double energy = default_energy;
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};

  Quotient problem(const Features& x) const {
    const Graph near = x.graph(neighborhood_in(x, graph, 5), HeatKernel{});
    x.job().report().pieces = connected_pieces(near).parts();
    const JointForm edges = edge_form(x.scores(), near, x.scores(), x.job());
    return {
        .objective = edges.own(0) - 0.5 * edges.tied(), .constraint = edges.own(0).ridged(ridge), .scaling = scaling};
  }
};

}  // namespace eigenweave
