#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Fisher's linear discriminant analysis: the largest ratios of between-class to within-class scatter, which are the
/// eigenvalues. There are at most classes - 1 axes, each with a pooled within-class variance of 1.
struct Lda {
  static constexpr std::string_view name = "lda";
  static constexpr LinearTraits traits{.labels = true};

  Index dimensions = 2;
  double energy = 1;
  /// Added to the within-class scatter, as a share of the mean total scatter. By default only if that is singular.
  std::optional<double> ridge = {};
  std::optional<bool> standardize = true;  ///< It matters only with a ridge or an energy below 1.

  Quotient problem(const Features& x) const {
    const Form& total = x.scatter();
    const Form between = x.between_class_scatter();
    const Form within = total - between;
    const bool repairs = !ridge && !definite_factor((within - 1e-9 * total).matrix, x.job());
    if (repairs)
      x.job().note(text("the within-class scatter is singular, so a ridge of ", default_ridge, " was added"));
    const Form ridging = total.ridged(ridge.value_or(repairs ? default_ridge : 0)) - total;
    const double per_row = 1 / static_cast<double>(std::max<Index>(1, x.rows() - x.labels().classes()));
    return {
        .objective = per_row * between, .constraint = per_row * (within + ridging), .most = x.labels().classes() - 1};
  }
};

}  // namespace eigenweave
