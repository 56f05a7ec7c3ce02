#pragma once

#include <optional>
#include <string_view>

#include <eigenweave/model/cross_view_fit.hpp>

namespace eigenweave {

/// Cross-view local discriminant analysis (Huang, Shan, Zhang, Lao and Chen, "Cross-view Graph Embedding").
///
///     intrinsic   neighbours of one class, between the views and, times beta, within each
///     penalty     neighbours of different classes, likewise
///
/// Memory is linear in the rows. Time is quadratic up to 20,000 rows, and linear above.
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicCloda {
  static constexpr std::string_view name = "cloda";
  static constexpr CrossViewTraits traits{.needs = Needs::labels};

  std::optional<Index> dimensions = {};
  /// For a `graph` that leaves its count open; by default half of the rows. Too few lose the edges within a class.
  std::optional<Index> neighbors = {};
  double beta = 0.1;
  std::optional<Index> partners = {};  ///< See `class_forms`. The row count makes a large fit exact.
  std::optional<double> energy = {};
  double ridge = default_ridge;
  Scaling scaling = Scaling::ridged;
  std::optional<bool> standardize = {};
  ViewOptions views = {};
  Edges graph = {};
  Weights kernel = {};

  Directions directions(const Views& data) const {
    check_not_negative("beta", beta);
    const Index count = neighbors.value_or(groups_of(2, data.most_rows()));
    if (leaves_count_open(graph)) data.job().chose("neighbors", text(count));
    const Edges edges = with_default_neighbors(graph, count);

    const ClassSplit<JointForm> between = data.between_by_class(edges, kernel, partners);
    if (!(between.same.own(0).mean_diagonal() > 0)) refuse("no edge joins a class across the views; raise neighbors");
    const ClassSplit<JointForm> within = data.within_by_class(edges, kernel, partners);
    return minimize(data, {.intrinsic = between.same + beta * within.same,
                           .penalty = between.other + beta * within.other,
                           .ridge = ridge});
  }
};

using Cloda = BasicCloda<>;

}  // namespace eigenweave
