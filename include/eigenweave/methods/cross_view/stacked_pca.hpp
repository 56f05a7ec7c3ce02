#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// A baseline for views with the same columns: the principal components of their stacked rows. The eigenvalues are
/// their shares of the variance that is kept.
struct StackedPca {
  static constexpr std::string_view name = "pca";
  static constexpr CrossViewTraits traits{.needs = Needs::nothing, .basis = Basis::pooled};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  static Directions directions(const TwoViews& data) {
    const Features& x = data.pooled();
    const Form variance = 1 / static_cast<double>(x.rows()) * x.scatter();
    return for_both_views(data, {.objective = variance, .constraint = Form::identity(x.cols())});
  }
};

}  // namespace eigenweave
