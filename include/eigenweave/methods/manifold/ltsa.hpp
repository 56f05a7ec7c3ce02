#pragma once

#include <eigenweave/algebra/dense.hpp>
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
  bool standardize = false;

  Index fewest_neighbors() const { return dimensions + 1; }

  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, default_patch_ridge, [&](const Patch& patch) {
      const Array<double> affine = patch.affine_functions(dimensions);
      const Array<double> basis = complete_basis(affine);
      return Array<double>(basis.view().middle_cols(affine.cols(), basis.cols() - affine.cols()).transposed());
    });
  }
};

using Ltsa = BasicLtsa<>;

}  // namespace eigenweave
