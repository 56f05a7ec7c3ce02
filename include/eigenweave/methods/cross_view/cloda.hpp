#pragma once

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view local discriminant analysis (Huang, Shan, Zhang, Lao and Chen, "Cross-view Graph Embedding"): among
/// neighbours, between the views and within each, pulls together those of one class and pushes apart the others.
/// Memory is linear in the rows. Time is quadratic up to 20,000 rows, and linear above.
struct Cloda {
  static constexpr std::string_view name = "cloda";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  std::optional<Index> neighbors = {};  ///< By default half of the rows. Too few lose the edges within a class.
  double beta = 0.1;                    ///< The weight of the graphs within a view.
  std::optional<Index> partners = {};   ///< See NearRule. The row count makes a large fit exact.
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::correlation;
  std::optional<bool> standardize = {};
  ViewOptions views = {};

  Directions directions(const TwoViews& data) const {
    check_not_negative("beta", beta);
    const LabelledPoints a = data.query().labelled_points();
    const LabelledPoints b = data.reference().labelled_points();
    const NearRule rule{neighbors.value_or(groups_of(2, std::max(a.features.rows, b.features.rows))), partners};
    data.job().chose("neighbors", text(rule.neighbors));
    const Guide& guide = data.guide();
    const auto between =
        near_forms({guide.query, a.features, a.classes}, {guide.reference, b.features, b.classes}, rule, data.job());
    if (!(between.same.query.mean_diagonal() > 0)) {
      refuse("with neighbors ", rule.neighbors, " no edge joins a class across the views; raise neighbors");
    }
    const auto in_a = near_forms(a, rule, data.job());
    const auto in_b = near_forms(b, rule, data.job());
    return minimize(data, {.intrinsic = between.same + beta * JointForm::separate(in_a.same, in_b.same),
                           .penalty = between.other + beta * JointForm::separate(in_a.other, in_b.other),
                           .ridge = ridge});
  }
};

}  // namespace eigenweave
