#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Neighbourhood preserving embedding (He, Cai, Yan and Zhang): the smallest eigenvalues of X' (I - W)' (I - W) X
/// against X' X, where W rebuilds each row from its neighbours. This is the linear counterpart of LLE, and its axes
/// have variance 1.
struct Npe {
  static constexpr std::string_view name = "npe";               ///< What reports and the program call the method.
  static constexpr LinearTraits traits{.distinct_rows = true};  ///< The method is fitted on the distinct rows.

  Index dimensions = 2;                  ///< How many axes to find.
  Neighborhood graph = {};               ///< Which rows rebuild each row; by default its 10 nearest.
  double energy = default_energy;        ///< The share of the variance that is kept before the fit.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.

  /// The error of rebuilding the rows against their scatter. It also reports the graph's pieces.
  Quotient problem(const Features& x) const {
    const Samples samples = x.samples();
    const Finder find(samples, x.job());
    const Neighbors neighbors = neighborhood_in(x, graph, Neighborhood::default_neighbors)(find);
    x.job().report().pieces = connected_pieces(neighbors).parts();
    return {.objective = x.misfit_form(reconstruction_weights(find, neighbors)),
            .constraint = x.scatter(),
            .end = End::smallest,
            .scaling = Scaling::unit_variance};
  }
};

}  // namespace eigenweave
