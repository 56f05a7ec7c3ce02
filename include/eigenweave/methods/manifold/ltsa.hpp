#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Local tangent space alignment (Zhang and Zha, 2004): on every patch, the embedding should be an affine function of
/// the tangent coordinates. The axes have variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicLtsa {
  static constexpr std::string_view name = "ltsa";         ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::patches;  ///< The method reads all distances within each patch.

  Index dimensions = 2;                     ///< How many axes to find.
  Edges graph = {};                         ///< The edge rule, which says which rows are neighbours.
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// The least count that leaves a patch something to constrain: one more than the axes.
  Index fewest_neighbors() const { return dimensions + 1; }

  /// The coordinates of one connected piece that are nearest to affine on its patches.
  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, default_patch_ridge, [&](const Patch& patch) {
      return Misfit{.free = patch.affine_functions(dimensions), .weight = 1};
    });
  }
};

/// Local tangent space alignment on the library's own graph. BasicLtsa has the options.
using Ltsa = BasicLtsa<>;

}  // namespace eigenweave
