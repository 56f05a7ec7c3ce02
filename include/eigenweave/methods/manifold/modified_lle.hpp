#pragma once

#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Modified LLE (Zhang and Wang, 2006). Each sample is rebuilt by several independent sets of weights, one for each
/// nearly null direction of its patch, which removes LLE's dependence on the ridge. The axes have variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicModifiedLle {
  static constexpr std::string_view name = "modified-lle";
  static constexpr Geometry geometry = Geometry::patches;

  Index dimensions = 2;
  Edges graph = {};
  double ridge = default_patch_ridge;  ///< A share of the local Gram matrix's trace.
  Pieces pieces = Pieces::automatic;
  bool standardize = false;

  Index fewest_neighbors() const { return dimensions + 1; }

  PieceEmbedding embed(const Piece& piece) const {
    std::vector<double> thickness = measure_patches(piece, [&](const Patch& patch) {
      return thinnest_share(symmetric_eigenvalues(patch.gram), most_weights(patch));
    });
    const auto median = thickness.begin() + std::ssize(thickness) / 2;
    std::ranges::nth_element(thickness, median);
    return align_patches(piece, ridge, [&](const Patch& patch) { return misfits(patch, *median); });
  }

  Index most_weights(const Patch& patch) const { return std::max<Index>(1, patch.neighbors() - dimensions); }

  /// The Gram matrix has trace 1, so a sum of its eigenvalues is a share.
  static double thinnest_share(const std::vector<double>& ascending, Index count) {
    return std::accumulate(ascending.begin(), ascending.begin() + count, 0.0);
  }

  Array<double> misfits(const Patch& patch, double typical_thickness) const {
    const Spectrum spectrum = decompose_symmetric(patch.gram);
    Index count = most_weights(patch);
    while (count > 1 && thinnest_share(spectrum.values, count) > typical_thickness + 1e-12) --count;

    // A Householder reflection gives every null direction the same sum, alpha.
    const Matrix null = to_eigen(spectrum.vectors.view().middle_cols(0, count));
    const Vector sums = null.colwise().sum();
    const double alpha = sums.norm() / std::sqrt(static_cast<double>(count));
    Vector mirror = alpha - sums.array();
    mirror *= mirror.norm() > 1e-10 ? 1 / mirror.norm() : 0;
    const std::vector<double> best = patch.reconstruction(ridge);

    Array<double> rows(count, 1 + patch.neighbors(), -1);
    const Vector reflected = null.lazyProduct(mirror);
    for (Index j = 0; j < count; ++j) {
      Eigen::Map<Vector>(&rows(j, 1), patch.neighbors()) =
          null.col(j) - 2 * mirror[j] * reflected + (1 - alpha) * as_eigen(best);
    }
    return rows;
  }
};

using ModifiedLle = BasicModifiedLle<>;

}  // namespace eigenweave
