#pragma once

#include <memory>
#include <optional>

#include <eigenweave/model/features.hpp>

namespace eigenweave {

/// The three graphs of one role, intrinsic or penalty. A graph that is left empty adds nothing.
struct ViewGraphs {
  Graph between = {};  ///< From the query rows to the reference rows.
  Graph within_query = {};
  Graph within_reference = {};
  double query_beta = 1;  ///< The weight of `within_query` relative to `between`.
  double reference_beta = 1;
};

/// Both views' rows in one space, in which distances between the views can be measured.
struct Guide {
  Array<double> query;
  Array<double> reference;
};

/// The training data as a cross-view method sees it: the features A of the query view and B of the reference view, and
/// the forms of the graphs between them that need no edges. Classes are numbered alike in both. For one thread.
class TwoViews {
 public:
  /// `pooled` holds the rows of both views, the query's first, if they share their axes.
  TwoViews(Features query, Features reference, std::optional<Features> pooled, bool paired);

  const Features& query() const { return query_; }
  const Features& reference() const { return reference_; }
  /// Both views' rows about one mean. Refuses unless the views share their axes.
  const Features& pooled() const;
  Job& job() const { return query_.job(); }
  /// Whether row i shows the same thing in both views.
  bool paired() const { return paired_; }

  /// How many classes have rows in both views.
  Index shared_classes() const { return query_.labels().classes_shared_with(reference_.labels()); }
  double same_class_edges() const;
  double other_class_edges() const;

  /// The form of the graph that joins each row to its partner.
  const JointForm& pairs() const;
  /// The form of the graph that joins all rows of a class across the views.
  const JointForm& same_class() const;
  /// The form of the graph that joins all rows of different classes across the views.
  JointForm other_class() const;
  /// `pairs` if the rows are paired, and otherwise `same_class`.
  const JointForm& matches() const { return paired_ ? pairs() : same_class(); }
  /// The cross term of `matches`, without the cost of the rest.
  const Form& cross_of_matches() const;

  /// The scale constraint a' A' A a + b' B' B b.
  JointForm scatters() const { return JointForm::separate(query_.scatter(), reference_.scatter()); }
  /// The scale constraint |a|^2 + |b|^2.
  JointForm norms() const;

  /// The form of the graph between the views, plus beta times the form of each graph within a view.
  JointForm assemble(const ViewGraphs& graphs) const;

  /// Up to 40 leading PLS coordinates, with a mean squared row norm of 1 in each view.
  const Guide& guide() const;
  /// `near_graph` between the views, in the guide's space.
  Graph near(Index neighbors) const { return near_graph(guide().query, guide().reference, neighbors, job()); }

  /// The weight of |a - b|^2, which `minimize` and `correlate` add to their objective.
  double coupling() const { return coupling_; }
  void set_coupling(double coupling) { coupling_ = coupling; }

 private:
  Features query_;
  Features reference_;
  std::optional<Features> pooled_;
  bool paired_;
  double coupling_ = 0;
  mutable std::optional<Form> cross_of_pairs_;
  mutable std::optional<JointForm> pairs_;
  mutable std::optional<JointForm> same_class_;
  mutable std::optional<Guide> guide_;
};

}  // namespace eigenweave
