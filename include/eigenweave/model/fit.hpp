#pragma once

#include <span>

#include <eigenweave/linear/stages.hpp>
#include <eigenweave/manifold/alignment.hpp>
#include <eigenweave/manifold/paths.hpp>
#include <eigenweave/manifold/stages.hpp>
#include <eigenweave/manifold/walk.hpp>
#include <eigenweave/model/mistakes.hpp>
#include <eigenweave/model/model.hpp>
#include <eigenweave/scaling/stages.hpp>
#include <eigenweave/stress/stages.hpp>

namespace eigenweave {

/// A method of any of the families that take one view.
template <class Method>
concept SingleViewMethod =
    GraphMethod<Method> || KernelMethod<Method> || LinearMethod<Method> || ColumnMethod<Method> || StressMethod<Method>;

/// Fits a method to samples, one a row. Throws InvalidInput for bad samples or options, TooLarge for a job that cannot
/// fit the memory limit, and Cancelled when the context's stop token is triggered.
template <SingleViewMethod Method, SampleSet Set>
Model<ResultScalar<Set>> fit(const Method& method, const Set& samples, const Context& context = {}) {
  const Input input = as_input(samples);
  return Model<ResultScalar<Set>>(fit_views(method, std::span(&input, 1), context));
}

}  // namespace eigenweave
