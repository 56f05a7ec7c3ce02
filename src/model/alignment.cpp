#include <cmath>

#include "model/extensions.hpp"

namespace eigenweave {
namespace {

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

}  // namespace

std::shared_ptr<const Extension> detail::restore_reconstruction(const Archive& archive) {
  return std::make_shared<Reconstruction>(archive.number("ridge"));
}

std::vector<double> measure_patches(const Piece& piece, FunctionRef<double(const Patch&)> measure) {
  piece.job.stage("patches");
  std::vector<double> values(piece.size(), 0);
  for_each_patch(
      piece.samples, piece.rows, piece.neighbors, [&](Index i, const Patch& patch) { values[i] = measure(patch); },
      piece.job);
  return values;
}

PieceEmbedding align_patches(const Piece& piece, double ridge, FunctionRef<Array<double>(const Patch&)> residuals) {
  piece.job.stage("patches");
  Sparse alignment = alignment_matrix(piece.samples, piece.rows, piece.neighbors, residuals, piece.job);
  // A row that no residual involves could go anywhere, and would take an axis for itself.
  for (Index i = 0; i < piece.size() && piece.size() > piece.dimensions + 1; ++i) {
    if (alignment.length_of(i) > 0) continue;
    refuse("a sample and its neighbors have too few neighbors for ", piece.dimensions,
           " dimensions; use more neighbors or a larger radius");
  }
  piece.job.stage("solve");
  Eigenpairs pairs = solve(SparsePencil{std::move(alignment)}, {piece.dimensions}, piece.job);
  piece.job.report().solver = pairs.diagnostics;
  for (double& value : pairs.values) value = std::max(value, 0.0);
  const std::vector<double> scales(pairs.values.size(), std::sqrt(static_cast<double>(piece.size())));
  // Parts that hinge on a few shared rows can move freely, and each such motion is one more null vector.
  const bool underdetermined = pairs.values.back() < 1e-12 && piece.job.report().solver.eigengap == 0;
  return {std::move(pairs.vectors), std::move(pairs.values), scales, std::make_shared<Reconstruction>(ridge),
          underdetermined};
}

}  // namespace eigenweave
