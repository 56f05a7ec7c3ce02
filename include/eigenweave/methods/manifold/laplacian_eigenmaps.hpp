#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Laplacian eigenmaps (Belkin and Niyogi, 2003): the smallest pairs of L v = lambda D v after the constant, with
/// v' D v = 1, on a kernel with a zero diagonal.
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicLaplacianEigenmaps {
  static constexpr std::string_view name = "laplacian";       ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::affinities;  ///< The method reads the weights along the edges.

  Index dimensions = 2;                     ///< How many axes to find.
  Edges graph = {};                         ///< The edge rule, which says which rows are neighbours.
  Weights kernel = {};                      ///< The weight rule, which says how much each edge counts.
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.
  Axes axes = Axes::leading;                ///< Whether to skip modes that only repeat earlier ones.
  std::optional<Index> root = {};           ///< The row from which to measure pseudotime, for the report's annotations.
  std::optional<Index> clusters = {};       ///< How many spectral clusters to find, for the report's annotations.

  /// The smoothest functions on one connected piece, after the constant.
  PieceEmbedding embed(const Piece& piece) const {
    Affinities weights = affinities_of(piece, kernel);
    std::vector<double> degrees = piece.degrees(weights.edges);
    return walk_modes(piece, std::move(weights), std::move(degrees), std::vector<double>(piece.size(), 1));
  }
};

/// Laplacian eigenmaps with the library's own rules. BasicLaplacianEigenmaps has the options.
using LaplacianEigenmaps = BasicLaplacianEigenmaps<>;

}  // namespace eigenweave
