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
  static constexpr std::string_view name = "cloda";                 ///< What reports and the program call the method.
  static constexpr CrossViewTraits traits{.needs = Needs::labels};  ///< The method needs labels.

  std::optional<Index> dimensions = {};  ///< The most axes to keep; by default all.
  /// How many rows each row is joined to, if `graph` leaves that open; by default half of them. Too few lose the edges
  /// within a class.
  std::optional<Index> neighbors = {};
  double beta = 0.1;  ///< The weight of the graphs within each view, against that between them.
  /// How many seeded rows stand in for each row's possible neighbours, which makes the time linear. By default they are
  /// sampled above 20,000 rows. The row count makes a large fit exact.
  std::optional<Index> partners = {};
  std::optional<double> energy = {};  ///< The share of variance to keep; by default all, up to 1,000 components.
  double ridge = default_ridge;       ///< Added to the diagonal, as a share of its mean. Raise it against overfitting.
  Scaling scaling = Scaling::ridged;  ///< What sets the length of each axis.
  std::optional<bool> standardize = {};  ///< Whether to scale columns to variance 1; by default if units differ.
  ViewOptions views = {};                ///< Pairing, kernel features, coupling and statistics.
  Edges graph = {};                      ///< The edge rule, between the views and within each.
  Weights kernel = {};                   ///< The weight rule, which says how much each edge counts.

  /// Minimises the intrinsic form against the penalty. Throws InvalidInput if no edge joins a class across the views.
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

/// Cross-view local discriminant analysis with the library's own rules. BasicCloda has the options.
using Cloda = BasicCloda<>;

}  // namespace eigenweave
