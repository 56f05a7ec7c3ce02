#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Neighbourhood preserving embedding (He, Cai, Yan and Zhang): the smallest eigenvalues of X' (I - W)' (I - W) X
/// against X' X, where W rebuilds each row from its neighbours. This is the linear counterpart of LLE, and its axes
/// have variance 1.
struct Npe {
  static constexpr std::string_view name = "npe";
  static constexpr LinearTraits traits{.distinct_rows = true};

  Index dimensions = 2;
  Neighborhood graph = {};
  double energy = default_energy;
  std::optional<bool> standardize = {};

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
