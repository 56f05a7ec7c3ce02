#pragma once

#include <concepts>
#include <string_view>

#include <eigenweave/model/linear_problem.hpp>
#include <eigenweave/model/model.hpp>

namespace eigenweave {

/// A linear graph embedding of one view. `problem` states a quotient of two symmetric forms, of which the constraint is
/// positive definite. The members `traits`, `energy` and `standardize` are read if the method has them.
template <class Method>
concept LinearMethod = requires(const Method& method, const Features& features) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.problem(features) } -> std::same_as<Quotient>;
};

/// Fits a projection of dense or sparse Euclidean features. Other kinds of input are refused.
template <LinearMethod Method, SampleSet T>
Model<ResultScalar<T>> fit(const Method& method, const T& samples, const Context& context = {}) {
  LinearSettings settings{.dimensions = method.dimensions};
  if constexpr (requires { Method::traits; }) settings.traits = Method::traits;
  if constexpr (requires { method.energy; }) settings.energy = method.energy;
  if constexpr (requires { method.standardize; }) settings.standardize = method.standardize;
  Job job(context);
  job.report().method = Method::name;
  const auto problem = [&](const Features& features) { return method.problem(features); };
  return Model<ResultScalar<T>>(fit_linear(as_input(samples), settings, problem, job));
}

}  // namespace eigenweave
