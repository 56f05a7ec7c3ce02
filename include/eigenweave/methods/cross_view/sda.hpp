#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Subclass discriminant analysis, a baseline for views with the same columns. A class in one view is a subclass, and
/// the means of subclasses from different classes are pushed apart, relative to the total scatter.
struct Sda {
  static constexpr std::string_view name = "sda";  ///< What reports and the program call the method.
  /// The method needs labels, and pools the views.
  static constexpr CrossViewTraits traits{.needs = Needs::labels, .basis = Basis::pooled, .energy = default_energy};

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  std::optional<double> energy = {};     ///< The share of the variance to keep; 0.95 by default.
  double ridge = default_ridge;  ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::correlation;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};    ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                  ///< Pairing, kernel features, coupling and statistics.

  /// One map for both views, which pushes the subclasses apart.
  Directions directions(const TwoViews& data) const {
    const Features& x = data.pooled();
    const Index classes = x.labels().classes();
    const auto class_of = x.labels().class_of_row();
    std::vector<Vertex> subclass_of(class_of.begin(), class_of.end());
    for (Index i = data.query().rows(); i < x.rows(); ++i) subclass_of[i] += static_cast<Vertex>(classes);
    const Array<double> sums = x.group_sums(subclass_of, 2 * classes);

    // Summing over the pairs of subclasses leaves one term for each subclass and one for each class.
    const auto rows = static_cast<double>(x.rows());
    const std::vector<double> class_sizes = x.class_sizes();
    std::vector<double> weights(2 * classes, 0);
    for (const Vertex subclass : subclass_of) ++weights[subclass];
    for (Index g = 0; g < 2 * classes; ++g) {
      if (weights[g] > 0) weights[g] = (1 - class_sizes[g % classes] / rows) / weights[g];
    }
    const Form apart = weighted_scatter(sums, weights, x.job()) + 1 / rows * Form{gram(x.class_sums(), x.job())};
    return for_all_views(data, {.objective = apart, .constraint = x.scatter().ridged(ridge), .scaling = scaling});
  }
};

}  // namespace eigenweave
