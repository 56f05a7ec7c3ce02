#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Local tangent space alignment (Zhang and Zha, 2004): on every patch, the embedding should be an affine function of
/// the tangent coordinates. The axes have variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicLtsa {
  static constexpr std::string_view name = "ltsa";
  static constexpr Geometry geometry = Geometry::patches;

  Index dimensions = 2;
  Edges graph = {};
  Pieces pieces = Pieces::automatic;
  std::optional<bool> standardize = false;

  Index fewest_neighbors() const { return dimensions + 1; }

  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, default_patch_ridge, [&](const Patch& patch) {
      return Misfit{.free = patch.affine_functions(dimensions), .weight = 1};
    });
  }
};

using Ltsa = BasicLtsa<>;

}  // namespace eigenweave
