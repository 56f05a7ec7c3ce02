#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Locally linear embedding (Roweis and Saul, 2000). The weights W sum to 1 and best rebuild each sample from its
/// neighbours; the axes are the smallest eigenvectors of (I - W)' (I - W) after the constant, with variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicLle {
  static constexpr std::string_view name = "lle";          ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::patches;  ///< The method reads all distances within each patch.

  Index dimensions = 2;  ///< How many axes to find.
  Edges graph = {};      ///< The edge rule, which says which rows are neighbours.
  /// Steadies the weights, as a share of the local Gram matrix's trace. Raise it for noisy samples.
  double ridge = default_patch_ridge;
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// The coordinates of one connected piece that its weights rebuild best.
  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, ridge, [&](const Patch& patch) {
      Array<double> misfit(1, 1 + patch.neighbors());
      misfit(0, 0) = -1;
      std::ranges::copy(patch.reconstruction(ridge), misfit.row(0).begin() + 1);
      return misfit;
    });
  }
};

/// Locally linear embedding on the library's own graph. BasicLle has the options.
using Lle = BasicLle<>;

}  // namespace eigenweave
