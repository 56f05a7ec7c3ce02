#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <type_traits>

#include <eigenweave/graph/ends.hpp>
#include <eigenweave/graph/joint_form.hpp>

// The class-aware builder: one graph, whose edges within a class and between classes give a form each.

namespace eigenweave {

/// Above this many rows, a sample of partners by default stands in for a row's possible neighbours.
constexpr Index most_exact_partners = 20'000;

namespace detail {

/// Turns the squared distances from some rows to one partner into weights, in place, given those rows' squared reaches
/// and the partner's. An infinite distance is no edge, and must become zero.
using RowWeigher = FunctionRef<void(std::span<double>, std::span<const double>, double)>;

/// The forms of the graph of nearest neighbours, without stored edges. One pass finds each row's reach, and a second
/// measures the pairs again and adds up those within either end's reach. A row meets `partners` seeded rows of its own
/// class and as many of the others, reweighted. Within one view, only the tied forms have a meaning.
ClassSplit<JointForm> streamed_forms(const Ends& ends, Index neighbors, Index partners, RowWeigher weigh,
                                     const Job& job);

template <WeightRule Weights>
void weigh_row(const Weights& weights, std::span<double> squares, std::span<const double> reaches, double reach) {
  if constexpr (std::is_same_v<Weights, HeatKernel>) {
    weights.check();
    gaussian_of_squares(squares, std::pow(weights.width.value_or(1), -2));
  } else {
    const auto root = [](double square) { return std::sqrt(std::max(square, 0.0)); };
    for (std::size_t i = 0; i < squares.size(); ++i) {
      const Edge edge{root(squares[i]), root(reaches[i]), root(reach)};
      squares[i] = std::isinf(edge.distance) ? 0 : checked_weight(weights, edge);
    }
  }
}

inline Index partners_for(std::optional<Index> asked, Index neighbors, Index rows, Job& job) {
  if (asked && *asked < 1) refuse("partners is ", *asked, "; give at least 1");
  constexpr Index within_reach = 32;  // Enough of a sample to place a row's farthest neighbour.
  const Index enough = std::max<Index>(256, groups_of(neighbors, within_reach * rows));
  const Index partners = asked.value_or(rows > most_exact_partners ? enough : rows);
  if (partners < rows) job.chose("edges", text("estimated from ", partners, " partners of each kind a row"));
  return partners;
}

}  // namespace detail

/// The edge forms of a graph, split by class, with `Ends::class_weights` on the edges within a class. A rule that only
/// counts neighbours is streamed if they are many, so that memory is linear in the rows for any count. `partners` then
/// makes the time linear too.
template <EdgeRule Edges, WeightRule Weights>
ClassSplit<JointForm> class_forms(const Ends& ends, const Edges& edges, const Weights& weights,
                                  std::optional<Index> partners, Job& job) {
  if constexpr (requires { edges.fixed_neighbors(); }) {
    constexpr Index most_stored = 128;
    if (const std::optional<Index> count = edges.fixed_neighbors(); count && (*count > most_stored || partners)) {
      const Index rows = std::max(ends.left.positions.rows, ends.right.positions.rows);
      const Index neighbors = std::min(*count, rows);
      const auto weigh = [rule = ends.with_width(weights, job)](auto... row) { detail::weigh_row(rule, row...); };
      return detail::streamed_forms(ends, neighbors, detail::partners_for(partners, neighbors, rows, job), weigh, job);
    }
  }
  auto [same, other] = split_by_class(ends.graph(edges, weights, job), ends.left.classes, ends.right.classes, job);
  const std::vector<double> factors = ends.class_weights();
  for (Index i = 0; i < same.rows(); ++i) scale(as_column(same.values_of(i)), factors[ends.left.classes[i]]);
  return {edge_form(ends.left.features, same, ends.right.features, job),
          edge_form(ends.left.features, other, ends.right.features, job)};
}

}  // namespace eigenweave
