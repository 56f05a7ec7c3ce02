#pragma once

#include <eigenweave/model/cross_view_problem.hpp>

namespace eigenweave::detail {

/// `checked_moments`, with a message that says which view is at fault.
ColumnMoments moments_of_view(const Input& view, std::string_view whose, Job& job);

/// Both views with their classes numbered alike, checked in all but their values.
struct CheckedViews {
  Input query;
  Input reference;
  bool paired = false;

  CheckedViews(Input query_view, Input reference_view, std::optional<bool> said_paired, std::string_view method);

  bool labelled() const { return !query.labels.empty(); }
  /// Refuses views that lack what the problem needs, and options that are out of range.
  void check_for(const CrossViewProblem& problem) const;
};

/// Views brought to principal components. Problems that agree in how that is done can share one.
class PreparedViews {
 public:
  PreparedViews(const CheckedViews& input, const CrossViewProblem& problem, Job& job);

  static bool can_share(const CrossViewProblem& a, const CrossViewProblem& b);

  /// The maps of the query and the reference view.
  std::pair<ViewMap, ViewMap> solve(const CrossViewProblem& problem);

  struct Lift {
    LandmarkKernel kernel;
    Array<double> root;
  };

 private:
  std::optional<Lift> query_lift_;
  std::optional<Lift> reference_lift_;
  TwoViews views_;
};

/// Drops the candidates on which the views disagree, keeps the leading ones, and signs and scales them.
void finish_directions(Directions& directions, const TwoViews& views, const CrossViewProblem& problem);

}  // namespace eigenweave::detail
