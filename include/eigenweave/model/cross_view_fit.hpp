#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include <eigenweave/input/adapters.hpp>
#include <eigenweave/model/mistakes.hpp>
#include <eigenweave/views/stages.hpp>

namespace eigenweave {

/// The score that suits a fitted cross-view model: the distance where its views share a scale and fill few axes.
inline Score score_for(const Fitted& fitted) {
  return fitted.report.choices.contains("score") ? Score::euclidean : Score::automatic;
}

/// A fitted map from each view to their common space: an immutable value that is safe to use from several threads.
template <class Scalar = double>
class CrossViewModel {
 public:
  /// Wraps the result of fit_views() or restore_cross_view().
  explicit CrossViewModel(Fitted fitted) : fitted_(std::move(fitted)) {}

  /// How many views the model was fitted on.
  Index views() const { return std::ssize(fitted_.mappings); }
  /// How many axes the common space has, which may be fewer than were asked for.
  Index dimensions() const { return fitted_.mappings.front()->axes(); }
  /// The value behind each axis, whose meaning is the method's.
  Vector eigenvalues() const { return as_eigen(fitted_.report.eigenvalues); }

  /// What the fit chose, repaired and measured.
  /// @{
  const Report& report() const& { return fitted_.report; }
  Report report() && { return std::move(fitted_.report); }
  /// @}

  /// One row of coordinates for each sample, which must have the columns of its view. Views count from 0.
  MatrixOf<Scalar> project(Index view, const SampleSet auto& samples, const Context& context = {}) const {
    Job job(context);
    return to_eigen<Scalar>(mapping(view).transform(as_input(samples), job));
  }
  /// The coordinates of samples of view 0, as project() gives them.
  MatrixOf<Scalar> project_query(const SampleSet auto& samples, const Context& context = {}) const {
    return project(0, samples, context);
  }
  /// The coordinates of samples of view 1, as project() gives them.
  MatrixOf<Scalar> project_reference(const SampleSet auto& samples, const Context& context = {}) const {
    return project(1, samples, context);
  }

  /// A view's coordinates as `match` and `recognition` should have them. They differ from `project`'s only where that
  /// gives textbook variates, whose weak and overfitted axes are as long as the best.
  MatrixOf<Scalar> project_for_matching(Index view, const SampleSet auto& samples, const Context& context = {}) const {
    MatrixOf<Scalar> coordinates = project(view, samples, context);
    for (Index k = 0; k < std::ssize(fitted_.match_weights); ++k)
      coordinates.col(k) *= static_cast<Scalar>(fitted_.match_weights[k]);
    return coordinates;
  }

  /// The score to give `match`, `recognition` or a `Gallery` with those coordinates.
  Score score() const { return score_for(fitted_); }

  /// For samples of one view, the least squares estimate of their columns in the view `target`, from the common axes.
  /// The training rows must have been paired.
  MatrixOf<Scalar> predict(Index view, const SampleSet auto& samples, Index target, const Context& context = {}) const {
    Job job(context);
    return to_eigen<Scalar>(mapping(view).predict(as_input(samples), target, job));
  }

  /// The matrix that takes a view's centred samples to the axes, with a row for each column. Throws InvalidInput for
  /// kernel features, which have none.
  Matrix weights(Index view) const { return to_eigen(linear_map_of(mapping(view)).weights()); }
  /// Each column's correlation with each of its own view's axes in the training rows.
  Matrix loadings(Index view) const { return to_eigen(loadings_of(mapping(view))); }
  /// The headings of a view's training input; empty if it had none.
  std::vector<std::string> column_names(Index view) const { return mapping(view).intake().column_names; }

  /// The model without Eigen, as to_archive() takes it.
  const Fitted& fitted() const& { return fitted_; }
  /// The same of a temporary, which a reference would outlive.
  Fitted fitted() && { return std::move(fitted_); }

 private:
  const Mapping& mapping(Index view) const {
    if (view < 0 || view >= views()) refuse("view is ", view, "; this model has the views 0 to ", views() - 1);
    return *fitted_.mappings[view];
  }

  Fitted fitted_;
};

/// Several views' samples, for `fit`.
template <class Scalar>
struct ViewSet {
  std::vector<Input> inputs;  ///< One for each view, in order.
};

/// Gathers any number of views for fit(). It borrows variables and owns temporaries. The model is of floats if all the
/// views are.
template <SampleSet... Sets>
ViewSet<std::common_type_t<ResultScalar<Sets>...>> views(Sets&&... samples) {
  return {{detail::held(std::forward<Sets>(samples))...}};
}

/// A cross-view method, or one that chooses among them.
template <class Method>
concept OfSeveralViews = CrossViewMethod<Method> || requires(const Method& method, Job& job) {
  { method.equivalent({}, job) } -> std::same_as<std::optional<CrossViewProblem>>;
};

/// Learns a common space for views of dense or sparse features. Wrap them in `labelled` to give their classes.
template <OfSeveralViews Method, class Scalar>
CrossViewModel<Scalar> fit(const Method& method, const ViewSet<Scalar>& samples, const Context& context = {}) {
  return CrossViewModel<Scalar>(fit_views(method, samples.inputs, context));
}

/// Learns a common space for two views: `query` becomes view 0, and `reference` view 1.
auto fit(const OfSeveralViews auto& method, const SampleSet auto& query, const SampleSet auto& reference,
         const Context& context = {}) {
  return fit(method, views(query, reference), context);
}

}  // namespace eigenweave
