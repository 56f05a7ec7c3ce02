#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include <eigenweave/graph/patches.hpp>
#include <eigenweave/manifold/patch_landmarks.hpp>
#include <eigenweave/manifold/piece.hpp>
#include <eigenweave/solve/leading_pairs.hpp>
#include <eigenweave/solve/sparse_problems.hpp>

// From a cost on each patch to the coordinates that cost least.

namespace eigenweave {

namespace detail {

/// A new sample gets the mean of its neighbours under its reconstruction weights.
class Reconstruction final : public Extension {
 public:
  explicit Reconstruction(double ridge) : ridge_(ridge) {}

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    Lists weights = reconstruction_weights(arrivals.find, arrivals.to_rows, ridge_);
    weights.columns = arrivals.to_vertices.columns;
    Array<double> entries(weights.rows(), vectors.cols);
    multiply(weights, vectors, entries, arrivals.find.job());
    return entries;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "reconstruction");
    archive.put_number("ridge", ridge_);
  }

 private:
  double ridge_;
};

}  // namespace detail

/// What `measure` gives for each vertex's patch, in parallel.
inline std::vector<double> measure_patches(const Piece& piece, FunctionRef<double(const Patch&)> measure) {
  piece.job.stage("patches");
  std::vector<double> values(piece.size(), 0);
  const auto visit = [&](Index i, const Patch& patch) { values[i] = measure(patch); };
  for_each_patch(piece.samples, piece.rows, piece.neighbors, visit, piece.job);
  return values;
}

/// The coordinates of least total misfit, with mean 0 and variance 1. `misfit_of(patch)` gives a Misfit, or just its
/// vanishing functions. `ridge` is that of a new sample's reconstruction weights.
PieceEmbedding align_patches(const Piece& piece, double ridge, const auto& misfit_of) {
  piece.job.stage("patches");
  const auto misfit = [&](const Patch& patch) { return Misfit{misfit_of(patch)}; };
  Sparse alignment = alignment_matrix(piece.samples, piece.rows, piece.neighbors, misfit, piece.job);
  // A row that no misfit involves could go anywhere, and would take an axis for itself.
  if (piece.size() > piece.dimensions + 1 && alignment.view().has_empty_row()) {
    refuse("a sample and its neighbors have too few neighbors for ", piece.dimensions,
           " dimensions; use more neighbors or a larger radius");
  }
  piece.job.stage("solve");
  const Index landmarks = std::min(detail::most_patch_landmarks, piece.size() / 4);
  Eigenpairs pairs =
      detail::needs_landmarks(piece, alignment)
          ? detail::solve_on_landmarks(piece, alignment, landmarks, ridge)
          : solve(SparsePencil{std::move(alignment)}, {piece.job.with_spares(piece.dimensions)}, piece.job);
  pairs = without_spare_vectors(std::move(pairs), piece.dimensions);
  const Index axes = pairs.vectors.cols();
  for (double& value : pairs.values) value = std::max(value, 0.0);
  // Parts that hinge on a few shared rows can move freely, and each such motion is one more null vector.
  const bool underdetermined = pairs.values[axes - 1] < 1e-12 &&
                               (std::ssize(pairs.values) > axes ? pairs.values[axes] - pairs.values[axes - 1] < 1e-14
                                                                : pairs.diagnostics.eigengap == 0);
  return {std::move(pairs.vectors),
          pairs.values,
          std::vector<double>(axes, std::sqrt(static_cast<double>(piece.size()))),
          std::make_shared<detail::Reconstruction>(ridge),
          std::move(pairs.diagnostics),
          underdetermined};
}

}  // namespace eigenweave
