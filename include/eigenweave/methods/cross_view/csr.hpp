#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Coupled spectral regression, for views with the same columns: ridge regression of each view onto the class
/// indicators, with a penalty on the difference between the two maps, whose weight `views.coupling` is 1 by default.
struct Csr {
  static constexpr std::string_view name = "csr";  ///< What reports and the program call the method.
  /// The method needs labels, and gives the views one set of axes.
  static constexpr CrossViewTraits traits{.needs = Needs::labels, .basis = Basis::shared, .energy = default_energy};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of the variance to keep; 0.95 by default.
  double ridge = default_ridge;  ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.

  /// The two regressions' solutions, turned so that the leading ones explain the most.
  Directions directions(const TwoViews& data) const {
    check_not_negative("ridge", ridge);
    const Form unit = 1 / static_cast<double>(data.query().cols()) * Form::identity(data.query().cols());
    const JointForm normal = data.in_each([](const Features& x) { return x.per_row(x.scatter()); }) +
                             JointForm({data.ridge_of(0, ridge) * unit, data.ridge_of(1, ridge) * unit}) +
                             views.coupling.value_or(1) * JointForm(unit, unit, unit);
    // The views are centred, so centring the indicators would change nothing.
    const auto targets = [](const Features& x) {
      return x.per_row({Array<double>(x.class_sums().transposed())}).matrix;
    };
    return regress(data, normal, stack_rows(targets(data.query()), targets(data.reference())));
  }
};

}  // namespace eigenweave
