#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Marginal Fisher analysis (Yan et al.): pulls each row towards its nearest rows of the same class, relative to its
/// nearest rows of other classes. The eigenvalues are the smallest ratios of the two graphs' forms.
struct Mfa {
  static constexpr std::string_view name = "mfa";  ///< What reports and the program call the method.
  /// The method needs labels, and is fitted on the distinct rows.
  static constexpr LinearTraits traits{.labels = true, .distinct_rows = true};

  Index dimensions = 2;            ///< How many axes to find.
  Index neighbors = 5;             ///< How many rows of its own class each row is pulled towards.
  Index penalty_neighbors = 20;    ///< How many rows of other classes each row is pushed from.
  double energy = default_energy;  ///< The share of the variance that is kept before the fit.
  double ridge = default_ridge;    ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.

  /// The form of the same-class graph against that of the other-class one, both ridged.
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
