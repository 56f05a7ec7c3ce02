#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: the principal components of their stacked rows. The eigenvalues are
/// their shares of the variance that is kept.
struct StackedPca {
  static constexpr std::string_view name = "pca";
  static constexpr CrossViewTraits traits{.needs = Needs::nothing, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  static Directions directions(const Views& data) {
    const Features& x = data.pooled();
    const Form variance = x.per_row(x.scatter());
    return for_all_views(data, {.objective = variance, .constraint = Form::identity(x.cols())});
  }
};

}  // namespace eigenweave
