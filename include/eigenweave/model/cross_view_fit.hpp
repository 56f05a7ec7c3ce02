#pragma once

#include <concepts>
#include <memory>
#include <string_view>
#include <type_traits>

#include <eigenweave/input/adapters.hpp>
#include <eigenweave/model/cross_view_problem.hpp>

namespace eigenweave {

/// A fitted map from each view to their common space: an immutable value that is safe to use from several threads.
template <class Scalar = double>
class CrossViewModel {
 public:
  explicit CrossViewModel(FittedViews fitted) : fitted_(std::make_shared<const FittedViews>(std::move(fitted))) {}

  Index dimensions() const { return fitted_->query.linear.matrix.cols(); }
  Vector eigenvalues() const { return as_eigen(fitted_->report.eigenvalues); }
  const Report& report() const& { return fitted_->report; }
  Report report() && { return fitted_->report; }

  /// One row of coordinates for each sample, which must have the columns of its view.
  MatrixOf<Scalar> project(Side side, const SampleSet auto& samples, const Context& context = {}) const {
    return to_eigen<Scalar>(fitted_->map(side)(as_input(samples), Job(context)));
  }
  MatrixOf<Scalar> project_query(const SampleSet auto& samples, const Context& context = {}) const {
    return project(Side::query, samples, context);
  }
  MatrixOf<Scalar> project_reference(const SampleSet auto& samples, const Context& context = {}) const {
    return project(Side::reference, samples, context);
  }

  const FittedViews& fitted() const { return *fitted_; }

 private:
  std::shared_ptr<const FittedViews> fitted_;
};

/// Float if both views are, and otherwise double.
template <SampleSet Query, SampleSet Reference>
using CrossViewModelOf = CrossViewModel<std::common_type_t<ResultScalar<Query>, ResultScalar<Reference>>>;

/// A cross-view method. `directions` states its forms and hands them to a solver of directions.hpp. The members
/// `traits`, `dimensions`, `energy`, `scaling`, `standardize` and `views` are read if the method has them.
template <class Method>
concept CrossViewMethod = std::copy_constructible<Method> && requires(const Method& method, const TwoViews& data) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.directions(data) } -> std::same_as<Directions>;
};

template <CrossViewMethod Method>
CrossViewProblem problem_of(const Method& method) {
  CrossViewProblem problem{.name = std::string(Method::name),
                           .directions = [method](const TwoViews& data) { return method.directions(data); }};
  if constexpr (requires { Method::traits; }) problem.traits = Method::traits;
  if constexpr (requires { method.dimensions; }) problem.dimensions = method.dimensions;
  if constexpr (requires { method.energy; }) problem.energy = method.energy;
  if constexpr (requires { method.scaling; }) problem.scaling = method.scaling;
  if constexpr (requires { method.standardize; }) problem.standardize = method.standardize;
  if constexpr (requires { method.views; }) problem.views = method.views;
  return problem;
}

/// Learns a common space for two views of dense or sparse features. Wrap them in `labelled` to give their classes.
template <CrossViewMethod Method, SampleSet Query, SampleSet Reference>
CrossViewModelOf<Query, Reference> fit(const Method& method, const Query& query, const Reference& reference,
                                       const Context& context = {}) {
  Job job(context);
  return CrossViewModelOf<Query, Reference>(
      fit_cross_view(as_input(query), as_input(reference), problem_of(method), job));
}

}  // namespace eigenweave
