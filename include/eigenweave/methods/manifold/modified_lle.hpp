#pragma once

#include <numeric>

#include <eigenweave/model/fit.hpp>

namespace eigenweave {

/// Modified LLE (Zhang and Wang, 2006). Each sample is rebuilt by several independent sets of weights, one for each
/// nearly null direction of its patch, which removes LLE's dependence on the ridge. The axes have variance 1.
template <EdgeRule Edges = Neighborhood>
struct BasicModifiedLle {
  static constexpr std::string_view name = "modified-lle";  ///< What reports and the program call the method.
  static constexpr Geometry geometry = Geometry::patches;   ///< The method reads all distances within each patch.

  Index dimensions = 2;                     ///< How many axes to find.
  Edges graph = {};                         ///< The edge rule, which says which rows are neighbours.
  double ridge = default_patch_ridge;       ///< Steadies the weights, as a share of the local Gram matrix's trace.
  Pieces pieces = Pieces::automatic;        ///< What to do if the graph is not connected.
  std::optional<bool> standardize = false;  ///< Whether to scale columns to variance 1.

  /// The least count that leaves a patch a null direction: one more than the axes.
  Index fewest_neighbors() const { return dimensions + 1; }

  /// The coordinates of one connected piece that all its sets of weights rebuild best.
  PieceEmbedding embed(const Piece& piece) const {
    const std::vector<double> thickness = measure_patches(piece, [&](const Patch& patch) {
      const Spectrum spectrum = positive_spectrum(patch.gram, 1e-14);
      return share_beyond(spectrum, std::min({dimensions, patch.neighbors() - 1, spectrum.vectors.cols()}));
    });
    const double median = thickness[least_first(thickness, piece.size() / 2 + 1).back()];
    return align_patches(piece, ridge, [&](const Patch& patch) { return misfit(patch, median); });
  }

  /// The share of a patch's spread that lies beyond its `leading` directions. Its Gram matrix must have trace 1.
  static double share_beyond(const Spectrum& spectrum, Index leading) {
    return 1 - sum_of(std::span(spectrum.values).first(leading));
  }

  /// What a patch's coordinates cost. The s sets of weights are (1 - alpha) w + V H, for the best weights w, the nearly
  /// null directions V, and the reflection H that gives each of those the sum alpha. Along p, the projection of the
  /// constant onto V, they add up to one function; the rest of V is simply penalised.
  Misfit misfit(const Patch& patch, double typical_thickness) const {
    const Index k = patch.neighbors();
    const Spectrum spectrum = positive_spectrum(patch.gram, 1e-14);
    const Index most = std::min(k - 1, spectrum.vectors.cols());
    Index thick = std::min(dimensions, most);
    while (thick < most && share_beyond(spectrum, thick) > typical_thickness + 1e-12) ++thick;

    Array<double> free(k + 1, thick + 2, 0);  // The sample, the thick directions, and the constant, which becomes p.
    free(0, 0) = 1;
    copy(spectrum.vectors.view().middle_cols(0, thick), free.view().block(1, 1, k, thick));
    copy(ones(k + 1), free.view().middle_cols(thick + 1, 1));
    free = orthonormal_basis(free);
    Array<double> along(free.view().middle_cols(thick + 1, 1).transposed());
    if (sum_of(along.values()) < 0) scale(along, -1);

    const double root = std::sqrt(static_cast<double>(k - thick));
    const double alpha = sum_of(along.values()) / root;
    add_scaled(root * (1 - alpha), repeated(patch.reconstruction(ridge), 1), along.view().middle_cols(1, k));
    along(0, 0) = -root;
    return {.vanishing = along, .free = free, .weight = 1};
  }
};

/// Modified LLE on the library's own graph. BasicModifiedLle has the options.
using ModifiedLle = BasicModifiedLle<>;

}  // namespace eigenweave
