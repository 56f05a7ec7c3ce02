#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Coupled spectral regression, for views with the same columns: ridge regression of each view onto the class
/// indicators, with a penalty on the difference between the two maps, whose weight `views.coupling` is 1 by default.
struct Csr {
  static constexpr std::string_view name = "csr";
  static constexpr CrossViewTraits traits{.needs = Needs::labels, .basis = Basis::shared};

  std::optional<Index> dimensions = {};
  std::optional<double> energy = {};
  double ridge = default_ridge;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    check_not_negative("ridge", ridge);
    const auto per_row = [](const Features& view, const Form& sum) {
      return 1 / static_cast<double>(view.rows()) * sum;
    };
    // The views are centred, so centring the indicators would change nothing.
    const auto targets = [&](const Features& view) {
      return per_row(view, {Array<double>(view.class_sums().transposed())}).matrix;
    };
    const Features& a = data.query();
    const Features& b = data.reference();
    const Form unit = 1 / static_cast<double>(a.cols()) * Form::identity(a.cols());
    const JointForm normal =
        JointForm::separate(per_row(a, a.scatter()) + ridge * unit, per_row(b, b.scatter()) + ridge * unit) +
        views.coupling.value_or(1) * JointForm{unit, unit, unit};
    return regress(data, normal, targets(a), targets(b));
  }
};

}  // namespace eigenweave
