#pragma once

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Hessian eigenmaps (Donoho and Grimes, 2003): on every patch, the embedding's second derivatives along the tangent
/// coordinates should vanish. The axes have variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicHessianLle {
  static constexpr std::string_view name = "hessian-lle";  ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::patches;  ///< The method reads all distances within each patch.
  /// The weight of what is neither affine nor quadratic on a patch. Second derivatives alone are too few constraints on
  /// a curve or a clump, and leave false null vectors.
  static constexpr double roughness = 0.01;

  Index dimensions = 2;                     ///< How many axes to find.
  Edges graph = {};                         ///< The edge rule, which says which rows are neighbours.
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// The least count that fixes a quadratic on a patch: d (d + 3) / 2 + 1 for d axes.
  Index fewest_neighbors() const { return dimensions * (dimensions + 3) / 2 + 1; }

  /// The coordinates of one connected piece that curve least on its patches.
  PieceEmbedding embed(const Piece& piece) const {
    return align_patches(piece, default_patch_ridge, [&](const Patch& patch) {
      const Array<double> affine = patch.affine_functions(dimensions);
      const Index terms = affine.cols();
      Array<double> quadratic(affine.rows(), terms * (terms + 1) / 2);  // Products of pairs; the affine ones lead.
      for (Index i = 0; i < affine.rows(); ++i) {
        Index column = 0;
        for (Index a = 0; a < terms; ++a) {
          for (Index b = a; b < terms; ++b) quadratic(i, column++) = affine(i, a) * affine(i, b);
        }
      }
      const Array<double> basis = orthonormal_basis(quadratic);
      Array<double> curvatures(basis.view().middle_cols(terms, basis.cols() - terms).transposed());
      scale(curvatures, std::sqrt(1 - roughness));
      return Misfit{.vanishing = curvatures, .free = affine, .weight = roughness};
    });
  }
};

/// Hessian eigenmaps on the library's own graph. BasicHessianLle has the options.
using HessianLle = BasicHessianLle<>;

}  // namespace eigenweave
