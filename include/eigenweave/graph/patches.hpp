#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// The usual ridge of reconstruction weights, as a share of the trace of a patch's Gram matrix.
constexpr double default_patch_ridge = 1e-3;

/// A sample with its k neighbours.
struct Patch {
  /// k x k inner products of the neighbours' offsets from the sample, scaled to trace 1 unless all are zero.
  ConstView gram;
  const Job& job;  ///< The job of the loop that visits the patch.

  /// k, which does not count the sample itself.
  Index neighbors() const { return gram.rows; }

  /// The k weights that sum to 1 and best rebuild the sample: (gram + ridge I) w is constant.
  std::vector<double> reconstruction(double ridge) const {
    if (!(ridge > 0 && std::isfinite(ridge))) refuse("ridge is ", ridge, "; it must be positive");
    std::vector<double> weights(neighbors(), 1);
    if (!solve_ridged(gram, ridge, weights, job)) {
      // Distances that are not Euclidean give negative eigenvalues, which count as zero.
      const Spectrum spectrum = decompose_symmetric(gram);
      Array<double> along = product(spectrum.vectors.view().transposed(), ones(neighbors(), 1), job);
      for (Index j = 0; j < neighbors(); ++j) along(j, 0) /= std::max(spectrum.values[j], 0.0) + ridge;
      copy(product(spectrum.vectors, along, job).view(), as_column(weights));
    }
    scale(as_column(weights), 1 / sum_of(weights));
    return weights;
  }

  /// Orthonormal columns over the k + 1 points, the sample first: the constant, and up to `dimensions` tangent
  /// coordinates. A direction in which the patch has no extent is left out.
  Array<double> affine_functions(Index dimensions) const {
    const Index size = neighbors() + 1;
    Array<double> centered(size, size, 0);
    copy(gram, centered.view().block(1, 1, size - 1, size - 1));
    center_both_ways(centered);
    const Spectrum spectrum = positive_spectrum(centered, 1e-12);
    const Index tangents = std::min(dimensions, spectrum.vectors.cols());
    Array<double> functions(size, 1 + tangents, 1);
    copy(spectrum.vectors.view().middle_cols(0, tangents), functions.view().middle_cols(1, tangents));
    return orthonormal_basis(functions);
  }
};

/// What the k + 1 coordinates y of a patch, the sample's first, cost: |R y|^2 + weight * (|y|^2 - |Q' y|^2). Naming the
/// few functions Q that are free, and not the many that are not, keeps a large patch cheap.
struct Misfit {
  Array<double> vanishing = {};  ///< R: linear functions of y that should be zero, one a row.
  Array<double> free = {};       ///< Q: orthonormal columns.
  double weight = 0;             ///< The cost of whatever lies outside the span of Q.
};

/// Calls visit(i, patch) in parallel for each query.
void for_each_patch(const Finder& find, const Neighbors& neighbors, FunctionRef<void(Index, const Patch&)> visit);

/// The neighbours with their reconstruction weights in place of their distances.
inline Lists reconstruction_weights(const Finder& find, const Neighbors& neighbors,
                                    double ridge = default_patch_ridge) {
  Lists weights = Neighbors(neighbors).known_to_be<Order::any>();
  for_each_patch(find, neighbors, [&](Index i, const Patch& patch) {
    const std::vector<double> own = patch.reconstruction(ridge);
    std::copy(own.begin(), own.end(), weights.values_of(i).begin());
  });
  return weights;
}

/// Calls visit(i, patch) in parallel for each vertex that has neighbours. Vertex i is row rows[i] of the samples.
void for_each_patch(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                    FunctionRef<void(Index, const Patch&)> visit, const Job& job);

/// The matrix of the sum of all patches' misfits.
Sparse alignment_matrix(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                        FunctionRef<Misfit(const Patch&)> misfit_of, const Job& job);

}  // namespace eigenweave
