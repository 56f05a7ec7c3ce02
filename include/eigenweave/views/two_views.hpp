#pragma once

#include <eigenweave/views/views.hpp>

namespace eigenweave {

/// The three graphs of one role, intrinsic or penalty. A graph that is left empty adds nothing.
struct ViewGraphs {
  Graph between = {};           ///< Edges from the query rows to the reference rows.
  Graph within_query = {};      ///< Edges among the query rows.
  Graph within_reference = {};  ///< Edges among the reference rows.
  double query_beta = 1;        ///< The weight of `within_query` relative to `between`.
  double reference_beta = 1;    ///< The weight of `within_reference` relative to `between`.
};

/// Both views' rows in a first common space, from PLS, where distances between the views can be measured.
struct Guide {
  ConstView query;      ///< One row for each row of view 0.
  ConstView reference;  ///< One row for each row of view 1.
};

/// Exactly two views, for a method that treats them differently or builds its own graphs.
class TwoViews : public Views {
 public:
  /// Shares the data of `views`. Throws InvalidInput unless there are two.
  explicit TwoViews(const Views& views) : Views(views) {
    if (count() != 2) refuse(job().method(), " takes two views, and there are ", count());
  }

  /// The features of view 0.
  const Features& query() const { return (*this)[0]; }
  /// The features of view 1.
  const Features& reference() const { return (*this)[1]; }
  /// Both views' rows as Views::guided() places them, for building graphs between them.
  Guide guide() const { return {guided(0), guided(1)}; }

  /// The heat-kernel graph of nearest rows between the views.
  Graph near(Index neighbors) const { return ends(0, 1).graph(Neighborhood{neighbors}, HeatKernel{}, job()); }

  /// The form of the graph between the views, plus beta times the form of each graph within a view.
  JointForm assemble(const ViewGraphs& graphs) const {
    JointForm form = zero();
    if (graphs.between.rows() > 0) form = edge_form(query().scores(), graphs.between, reference().scores(), job());
    const auto add_within = [&](Index view, const Graph& graph, double beta) {
      check_not_negative("beta", beta);
      if (graph.rows() > 0) form.own(view) = beta * (*this)[view].edge_form(graph) + form.own(view);
    };
    add_within(0, graphs.within_query, graphs.query_beta);
    add_within(1, graphs.within_reference, graphs.reference_beta);
    return form;
  }
};

}  // namespace eigenweave
