#pragma once

#include <span>

#include <eigenweave/neighbors/finder.hpp>

namespace eigenweave {

/// A sample with its k neighbours.
struct Patch {
  /// k x k inner products of the neighbours' offsets from the sample, scaled to trace 1 unless all are zero.
  ConstView gram;

  Index neighbors() const { return gram.rows; }
  /// The k weights that sum to 1 and best rebuild the sample, with the Gram matrix ridged by `ridge`.
  std::vector<double> reconstruction(double ridge) const;
  /// The constant 1 and up to `dimensions` orthonormal tangent coordinates, as columns over the k + 1 points, the
  /// sample first. A direction in which the patch has no extent is left out.
  Array<double> affine_functions(Index dimensions) const;
};

constexpr double default_patch_ridge = 1e-3;

/// The neighbours with their reconstruction weights in place of their distances.
Lists reconstruction_weights(const Finder& find, const Neighbors& neighbors, double ridge = default_patch_ridge);

/// Calls visit(i, patch) in parallel for each vertex that has neighbours. Vertex i is row rows[i] of the samples.
void for_each_patch(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                    FunctionRef<void(Index, const Patch&)> visit, const Job& job);

/// The sum of R' R over all patches, where `residuals(patch)` gives R: linear functions of the k + 1 coordinates, the
/// sample's first, one a row, that should vanish in the embedding.
Sparse alignment_matrix(const Samples& samples, std::span<const Vertex> rows, const Neighbors& neighbors,
                        FunctionRef<Array<double>(const Patch&)> residuals, const Job& job);

}  // namespace eigenweave
