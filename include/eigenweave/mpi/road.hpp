#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <eigenweave/manifold/split.hpp>
#include <eigenweave/mpi/communicator.hpp>
#include <eigenweave/stages/mapping.hpp>
#include <eigenweave/views/problem.hpp>

// What is compiled of a fit on several ranks.

namespace eigenweave::mpi::detail {

using FitOfShares = FunctionRef<Fitted(std::span<const Input>, const Context&)>;

/// Checks that the ranks' shares are parts of the same views, numbers their classes alike, and fits them. An error on
/// any rank is thrown on all.
Fitted fit_together(std::span<const Input> views, Context context, const Communicator& ranks, FitOfShares fit);

/// The options with the pairing settled for all ranks. Refuses those that need the rows in one place.
ViewOptions for_spread_views(ViewOptions options, std::span<const Input> views, Needs needs, const Job& job);

/// A method on the graph of the nearest neighbours, whose `embed` can take one rank's share of it.
struct SpreadGraphMethod {
  std::string_view name;
  Index dimensions;
  Neighborhood graph;
  Pieces pieces;
  std::optional<bool> standardize;
  std::function<PieceEmbedding(const Piece&)> embed;
};

Fitted fit_graph(const SpreadGraphMethod& method, const Input& rows, const Context& context, const Communicator& ranks);

/// As scale_geodesics(), for one rank's share. It always takes landmarks.
PieceEmbedding scale_spread_paths(const Piece& piece, std::optional<Index> landmarks);

}  // namespace eigenweave::mpi::detail
