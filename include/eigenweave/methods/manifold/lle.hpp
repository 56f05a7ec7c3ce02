#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Locally linear embedding (Roweis and Saul, 2000). The weights W sum to 1 and best rebuild each sample from its
/// neighbours; the axes are the smallest eigenvectors of (I - W)' (I - W) after the constant, with variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicLle {
  static constexpr std::string_view name = "lle";
  static constexpr Geometry geometry = Geometry::patches;

  Index dimensions = 2;
  Edges graph = {};
  double ridge = default_patch_ridge;  ///< A share of the local Gram matrix's trace. Raise it for noisy samples.
  Pieces pieces = Pieces::automatic;
  std::optional<bool> standardize = false;

  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, ridge, [&](const Patch& patch) {
      Array<double> misfit(1, 1 + patch.neighbors());
      misfit(0, 0) = -1;
      std::ranges::copy(patch.reconstruction(ridge), misfit.row(0).begin() + 1);
      return misfit;
    });
  }
};

using Lle = BasicLle<>;

}  // namespace eigenweave
