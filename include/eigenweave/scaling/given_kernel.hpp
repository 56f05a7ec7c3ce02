#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <eigenweave/input/centered.hpp>
#include <eigenweave/neighbors/space.hpp>
#include <eigenweave/prepare/checks.hpp>
#include <eigenweave/scaling/classical.hpp>
#include <eigenweave/stages/road.hpp>

namespace eigenweave {

/// What every method of the scaling family is for a full matrix of similarities K, such as correlations or kinships:
/// the largest eigenpairs of H K H, as axes u * sqrt(lambda). Entries may be negative.
struct GivenKernel {
  static constexpr std::string_view name = "kernel-pca";  ///< What reports and messages call the method.

  Index dimensions = 2;  ///< How many axes, from 1 to rows - 1.
};

/// Places a new sample by its similarities to the training rows.
class SimilarityMapping final : public Mapping {
 public:
  /// Takes over the weights, one row a training row, and the one row that is added to their product with a sample.
  SimilarityMapping(Array<double> weights, Array<double> origin)
      : weights_(std::move(weights)), origin_(std::move(origin)) {}

  Index axes() const override { return weights_.cols(); }
  Index width() const override { return weights_.rows(); }

  Array<double> coordinates_of(const Input& samples, Job& job) const override {
    // A bare matrix is taken to be of the training kind.
    if (samples.kind != InputKind::affinities && samples.kind != InputKind::features) {
      refuse("the new samples are ", name_of(samples.kind), ", and the model was fitted on affinities");
    }
    check_shape(samples);
    detail::check_columns({.data = samples.data, .kind = InputKind::affinities}, weights_.rows());
    check_finite(samples, job);
    const Centering none{std::vector<double>(weights_.rows(), 0), std::vector<double>(weights_.rows(), 1)};
    Array<double> coordinates = Centered(samples.data, none, job).times(weights_, job);
    for (Index i = 0; i < coordinates.rows(); ++i) {
      for (Index j = 0; j < axes(); ++j) coordinates(i, j) += origin_(0, j);
    }
    return coordinates;
  }

  void sign_axes(std::span<const double> signs) override {
    scale_columns(weights_, signs);
    scale_columns(origin_, signs);
  }

  void save(Archive& archive) const override {
    archive.put("kind", "similarities");
    archive.put("weights", share(weights_));
    archive.put("origin", share(origin_));
  }

  /// The mapping that save() wrote. Throws InvalidInput if the archive is damaged.
  static std::shared_ptr<Mapping> restore(const Archive& archive, Index axes) {
    const ConstView weights = archive.matrix<double>("weights", Archive::any_size, axes).view;
    return std::make_shared<SimilarityMapping>(Array<double>(weights),
                                               Array<double>(archive.matrix<double>("origin", 1, weights.cols).view));
  }

 private:
  Array<double> weights_;  // One row a training row.
  Array<double> origin_;   // One row.
};

/// The stages for a full matrix of similarities.
template <>
struct Stages<GivenKernel> {
  /// A checked kernel matrix, with its scale.
  struct Prepared {
    Data matrix;               ///< The similarities, with contiguous rows.
    double mean_diagonal = 0;  ///< The mean similarity of a sample to itself.
    double unit = 0;           ///< The root of the diagonal's largest entry.
  };

  /// Refuses a matrix that is not square, finite and symmetric, or has nothing positive on its diagonal.
  static Prepared prepare(const GivenKernel& method, std::span<const Input> views, Job& job) {
    const Input& input = views.front();
    detail::check_columns(input, input.rows());
    detail::check_dimensions(method.dimensions, input.rows(), input.rows() - 1);
    detail::note_unused_labels(input, job);
    check_finite(input, job);
    Prepared prepared{detail::symmetric_by_row(input.data, job)};
    prepared.matrix.visit_dense([&](auto matrix) {
      for (Index i = 0; i < matrix.rows; ++i) {
        prepared.mean_diagonal += matrix(i, i) / static_cast<double>(matrix.rows);
        prepared.unit = std::max(prepared.unit, std::sqrt(std::max<double>(matrix(i, i), 0)));
      }
    });
    if (prepared.unit == 0) {
      refuse(
          job.method(),
          " takes affinities as a kernel, whose diagonal holds each sample's similarity to itself, and "
          "this one has nothing positive there; fill it in, give distances as distances, or use laplacian for a graph");
    }
    input.data.visit_dense([&](auto matrix) { check_symmetry(matrix, job); });
    return prepared;
  }

  /// Finds the leading pairs of the centred matrix. It is first shifted to a mean diagonal of zero, as that of
  /// distances is, which centring undoes.
  static Scaled<InnerProductKernel> solve(const GivenKernel& method, const Prepared& prepared, Job& job) {
    const double factor = 1 / prepared.unit / prepared.unit;
    const auto read = [&](Index top, Index left, Index height, Index width, double* buffer) -> ConstView {
      const View<double> by_row{buffer, width, height, height + strip_padding};
      prepared.matrix.visit_dense([&](auto matrix) { copy(matrix.block(left, top, width, height), by_row); });
      for (Index i = 0; i < width; ++i) {
        for (double& value : by_row.row(i)) value = (value - prepared.mean_diagonal) * factor;
      }
      return by_row.transposed();
    };
    return scale_exactly(prepared.matrix.rows(), InnerProductKernel{prepared.unit}, read,
                         job.with_spares(method.dimensions), job);
  }

  /// Drops the spare axes, reports the figure "variance_share", and keeps the weights for new samples.
  static Placement place(const GivenKernel& method, const Prepared& prepared, Scaled<InnerProductKernel> scaled,
                         Job& job) {
    scaled.keep(method.dimensions);
    Eigenpairs pairs = std::move(scaled.pairs);
    Triangulation<InnerProductKernel> triangulation = std::move(scaled.triangulation);
    // Negative eigenvalues take from the trace.
    scale(as_column(scaled.shares_of_trace), 1 / std::max(1.0, sum_of(scaled.shares_of_trace)));
    job.measured("variance_share", scaled.shares_of_trace);
    detail::note_concentration(pairs.vectors, "outliers", job);
    scale(triangulation.weights, 1 / prepared.unit / prepared.unit);
    const auto mapping =
        std::make_shared<SimilarityMapping>(std::move(triangulation.weights), std::move(triangulation.origin));
    return {std::move(pairs.vectors), {mapping}, std::move(pairs.values), std::move(pairs.diagnostics)};
  }

 private:
  // Each entry is judged on the scale of its own two samples.
  static void check_symmetry(auto matrix, const Job& job) {
    constexpr Index side = 64;
    std::vector<double> lengths;
    for (Index i = 0; i < matrix.rows; ++i) lengths.push_back(std::sqrt(std::abs(matrix(i, i))));
    job.parallel_for(matrix.rows, side, [&](Range range) {
      for (Index left = 0; left < range.end; left += side) {
        for (Index i = range.begin; i < range.end; ++i) {
          for (Index j = left; j < std::min(left + side, i); ++j) {
            if (std::abs(matrix(i, j) - matrix(j, i)) <= 1e-4 * lengths[i] * lengths[j]) continue;
            detail::refuse_asymmetry(InputKind::affinities, j, i, matrix(j, i), matrix(i, j));
          }
        }
      }
    });
  }
};

}  // namespace eigenweave
