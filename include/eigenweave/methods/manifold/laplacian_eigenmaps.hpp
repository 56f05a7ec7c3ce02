#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Laplacian eigenmaps (Belkin and Niyogi, 2003): the smallest pairs of L v = lambda D v after the constant, with
/// v' D v = 1, on a kernel with a zero diagonal.
template <EdgeRule Edges = Neighborhood, WeightRule Weights = HeatKernel>
struct BasicLaplacianEigenmaps {
  static constexpr std::string_view name = "laplacian";
  static constexpr Geometry geometry = Geometry::affinities;

  Index dimensions = 2;
  Edges graph = {};
  Weights kernel = {};
  Pieces pieces = Pieces::automatic;
  std::optional<bool> standardize = false;
  Axes axes = Axes::leading;
  std::optional<Index> root = {};      ///< The row from which to measure pseudotime, for the report's annotations.
  std::optional<Index> clusters = {};  ///< How many spectral clusters to find, likewise.

  PieceEmbedding embed(const Piece& piece) const {
    Affinities weights = affinities_of(piece, kernel);
    std::vector<double> degrees = row_sums(weights.edges);
    return walk_modes(piece, std::move(weights), std::move(degrees), std::vector<double>(piece.size(), 1));
  }
};

using LaplacianEigenmaps = BasicLaplacianEigenmaps<>;

}  // namespace eigenweave
