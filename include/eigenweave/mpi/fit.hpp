#pragma once

#include <concepts>
#include <span>

#include <eigenweave/methods/cross_view/cca.hpp>
#include <eigenweave/methods/cross_view/cvlda.hpp>
#include <eigenweave/methods/cross_view/pls.hpp>
#include <eigenweave/methods/linear/lda.hpp>
#include <eigenweave/methods/linear/pca.hpp>
#include <eigenweave/methods/manifold/diffusion_map.hpp>
#include <eigenweave/methods/manifold/isomap.hpp>
#include <eigenweave/methods/manifold/laplacian_eigenmaps.hpp>
#include <eigenweave/mpi/road.hpp>

// `fit` for rows that are spread over an MPI communicator. Link eigenweave::mpi.

namespace eigenweave {
namespace mpi::detail {

template <class Method, class... Kinds>
constexpr bool is_one_of = (std::same_as<Method, Kinds> || ...);

template <class Method>
constexpr bool is_walk = false;
template <class Weights>
inline constexpr bool is_walk<BasicDiffusionMap<Neighborhood, Weights>> = true;
template <class Weights>
inline constexpr bool is_walk<BasicLaplacianEigenmaps<Neighborhood, Weights>> = true;

template <class Method>
SpreadGraphMethod spread_graph_method(const Method& method, const Job& job) {
  // A method's own check is of its options, and of what the rows would cost one machine.
  if constexpr (requires { &Method::check; }) method.check(Samples(ones(1), job), job);
  SpreadGraphMethod spread{Method::name, method.dimensions, method.graph, method.pieces, method.standardize, {}};
  if constexpr (is_walk<Method>) {
    if (method.axes != Axes::leading || method.root || method.clusters) {
      refuse("independent axes, a root and clusters need the rows on one machine");
    }
    spread.embed = [&method](const Piece& piece) { return method.embed(piece); };
  } else {
    spread.embed = [&method](const Piece& piece) { return scale_spread_paths(piece, method.landmarks); };
  }
  return spread;
}

template <class Method>
Fitted fit_shares(Method method, std::span<const Input> views, const Context& given, const Communicator& ranks) {
  static_assert(is_walk<Method> || is_one_of<Method, Isomap, Pca, Lda, Cca, Pls, Cvlda>,
                "this method needs the rows on one machine; DiffusionMap, LaplacianEigenmaps, Isomap, Pca, Lda, Cca, "
                "Pls and Cvlda take a communicator");
  return fit_together(views, given, ranks, [&](std::span<const Input> shares, const Context& context) {
    const Job job(context, ranks);
    if constexpr (GraphMethod<Method>) {
      return fit_graph(spread_graph_method(method, job.aside()), shares.front(), context, ranks);
    } else {
      if constexpr (CrossViewMethod<Method>)
        method.views = for_spread_views(method.views, shares, Method::traits.needs, job);
      return fit_views(method, shares, context, ranks);
    }
  });
}

}  // namespace mpi::detail

/// Fits a method to the rows of all ranks, in the order of the ranks. Every rank calls it with the same method and its
/// own rows, whose coordinates are its model's embedding. An error on any rank is thrown on all. A linear model is the
/// same on every rank; one of a graph can neither be saved nor place new samples.
template <SingleViewMethod Method, SampleSet Set>
Model<ResultScalar<Set>> fit(const Method& method, const Set& own_rows, MPI_Comm communicator,
                             const Context& context = {}) {
  const Input input = as_input(own_rows);
  return Model<ResultScalar<Set>>(
      mpi::detail::fit_shares(method, std::span(&input, 1), context, mpi::detail::Communicator(communicator)));
}

/// Learns a common space for the views of all ranks, and gives each the same model. Partners must be on one rank.
template <OfSeveralViews Method, class Scalar>
CrossViewModel<Scalar> fit(const Method& method, const ViewSet<Scalar>& own_rows, MPI_Comm communicator,
                           const Context& context = {}) {
  return CrossViewModel<Scalar>(
      mpi::detail::fit_shares(method, own_rows.inputs, context, mpi::detail::Communicator(communicator)));
}

/// The same for two views: `query` becomes view 0, and `reference` view 1.
auto fit(const OfSeveralViews auto& method, const SampleSet auto& query, const SampleSet auto& reference,
         MPI_Comm communicator, const Context& context = {}) {
  return fit(method, views(query, reference), communicator, context);
}

}  // namespace eigenweave
