#pragma once

#include <functional>
#include <string_view>

#include <eigenweave/model/mapping.hpp>
#include <eigenweave/model/piece.hpp>

namespace eigenweave {

/// What to do with a graph in several pieces. By default Isomap bridges them, where it has the distances to do so, and
/// the other methods embed each alone, since their axes would otherwise only say which piece a row is in.
enum class Pieces { automatic, bridge, separate, error };

/// What a graph method reads from the samples, which decides the input that it takes and the repairs that it needs.
enum class Geometry {
  path_lengths,  ///< Distances along edges. The axes keep the input's units.
  affinities,    ///< Weights along edges.
  patches,       ///< All distances within each neighbourhood.
};

using AnyEdgeRule = std::function<Neighbors(const Finder&)>;

/// A graph method without its type.
struct GraphPlan {
  Index dimensions;
  Geometry geometry;
  Pieces pieces;
  AnyEdgeRule edges;
  Index fewest_neighbors;
  FunctionRef<void(const Samples&)> check;  ///< Called on the distinct rows before any long work.
  FunctionRef<PieceEmbedding(const Piece&)> embed;
  bool standardize = false;
};

/// Everything that graph methods share: repeated rows, the search, pieces, their layout, and the mapping of new
/// samples.
Fitted fit_on_graph(const GraphPlan& plan, const Input& input, Job& job);

/// The same fit with each axis scaled by a new function of its eigenvalue.
Fitted rescale_axes(const Fitted& fitted, FunctionRef<double(double)> scale_of_eigenvalue);

}  // namespace eigenweave
