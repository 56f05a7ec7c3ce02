#pragma once

#include <concepts>
#include <string_view>

#include <eigenweave/model/graph_fit.hpp>
#include <eigenweave/model/kernel_fit.hpp>
#include <eigenweave/model/model.hpp>

namespace eigenweave {

/// A method on a neighbourhood graph. `embed` sees one connected piece of distinct rows at a time, and leaves the rest
/// to `fit`. Two members are optional: `fewest_neighbors()`, and `check(samples, job)`, which may refuse the job early.
template <class Method>
concept GraphMethod = requires(const Method& method, const Piece& piece) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { Method::geometry } -> std::convertible_to<Geometry>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.pieces } -> std::convertible_to<Pieces>;
  requires EdgeRule<decltype(method.graph)>;
  { method.embed(piece) } -> std::same_as<PieceEmbedding>;
};

/// A method that takes the leading eigenvectors of a centred kernel of all distances.
template <class Method>
concept KernelMethod = requires(const Method& method) {
  { Method::name } -> std::convertible_to<std::string_view>;
  { method.dimensions } -> std::convertible_to<Index>;
  { method.landmarks } -> std::convertible_to<std::optional<Index>>;
  { method.kernel() } -> std::convertible_to<DistanceKernel>;
};

namespace detail {
/// Either kind of method may have a member `standardize`, which gives each column unit variance first.
bool standardizes([[maybe_unused]] const auto& method) {
  if constexpr (requires { requires std::same_as<decltype(method.standardize), bool>; }) return method.standardize;
  return false;
}
}  // namespace detail

/// Fits a method to samples, one a row. Throws InvalidInput for bad samples or options, TooLarge for a job that cannot
/// fit the memory limit, and Cancelled when the context's stop token is triggered.
template <GraphMethod Method, SampleSet Set>
Model<ResultScalar<Set>> fit(const Method& method, const Set& samples, const Context& context = {}) {
  Job job(context);
  job.report().method = Method::name;
  Index fewest_neighbors = 1;
  if constexpr (requires { method.fewest_neighbors(); }) fewest_neighbors = method.fewest_neighbors();
  const auto check = [&]([[maybe_unused]] const Samples& distinct) {
    if constexpr (requires { method.check(distinct, job); }) method.check(distinct, job);
  };
  const auto embed = [&](const Piece& piece) { return method.embed(piece); };
  const GraphPlan plan{
      method.dimensions,           Method::geometry, method.pieces, method.graph, fewest_neighbors, check, embed,
      detail::standardizes(method)};
  return Model<ResultScalar<Set>>(fit_on_graph(plan, as_input(samples), job));
}

template <KernelMethod Method, SampleSet Set>
Model<ResultScalar<Set>> fit(const Method& method, const Set& samples, const Context& context = {}) {
  Job job(context);
  job.report().method = Method::name;
  const KernelPlan plan{method.kernel(), method.dimensions, method.landmarks, detail::standardizes(method)};
  return Model<ResultScalar<Set>>(fit_on_kernel(plan, as_input(samples), job));
}

}  // namespace eigenweave
