#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Marginal Fisher analysis (Yan et al.): pulls each row towards its nearest rows of the same class, relative to its
/// nearest rows of other classes. The eigenvalues are the smallest ratios of the two graphs' forms.
struct Mfa {
  static constexpr std::string_view name = "mfa";
  static constexpr LinearTraits traits{.labels = true, .distinct_rows = true};

  Index dimensions = 2;
  Index neighbors = 5;           ///< Of the same class.
  Index penalty_neighbors = 20;  ///< Of other classes.
  double energy = default_energy;
  double ridge = default_ridge;
  std::optional<bool> standardize = {};

  Quotient problem(const Features& x) const {
    if (std::min(neighbors, penalty_neighbors) < 1) {
      refuse("neighbors is ", neighbors, " and penalty_neighbors is ", penalty_neighbors, "; both must be at least 1");
    }
    const Samples samples = x.samples();
    const auto classes = x.labels().class_of_row();
    const Graph intrinsic = build_graph(samples, SameClass{neighbors, classes}, BinaryWeight{}, x.job());
    if (intrinsic.entries() == 0) refuse("no class has two distinct rows; mfa needs some that do");
    const Graph penalty = build_graph(samples, OtherClass{penalty_neighbors, classes}, BinaryWeight{}, x.job());
    return {.objective = x.edge_form(intrinsic).ridged(ridge),
            .constraint = x.edge_form(penalty).ridged(ridge),
            .end = End::smallest};
  }
};

}  // namespace eigenweave
