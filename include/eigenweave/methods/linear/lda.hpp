#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Fisher's linear discriminant analysis: the largest ratios of between-class to within-class scatter, which are the
/// eigenvalues. There are at most classes - 1 axes, each with a pooled within-class variance of 1.
struct Lda {
  static constexpr std::string_view name = "lda";        ///< What reports and the program call the method.
  static constexpr LinearTraits traits{.labels = true};  ///< The method needs labels.

  Index dimensions = 2;  ///< How many axes. Those beyond classes - 1 are zero.
  double energy = 1;     ///< The share of the variance that is kept before the fit.
  /// Added to the within-class scatter, as a share of the mean total scatter. By default only if that is singular.
  std::optional<double> ridge = {};
  /// Whether to scale columns to variance 1. It matters only with a ridge or an energy below 1.
  std::optional<bool> standardize = true;

  /// The between-class scatter against the within-class one, with a note if that needed a ridge.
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
