#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/evaluate/residual_variance.hpp>
#include <eigenweave/manifold/path_extensions.hpp>
#include <eigenweave/scaling/landmarks.hpp>

// From the lengths of a piece's edges to the classical scaling of its shortest paths.

namespace eigenweave {

namespace detail {

template <class T>
Scaled<InnerProductKernel> scale_all_paths(const Geodesics& geodesics, Index dimensions, Job& job) {
  const Index size = geodesics.lengths().rows();
  job.stage("paths");
  UpperStrips<T> paths = geodesics.between_all<T>(job);
  const InnerProductKernel kernel;
  const auto read = [&](Index top, Index left, Index height, Index width, double* buffer) {
    // A strip's rows follow each other, so the tile is one run.
    const View<T> strip = paths.strip(left / strip_width);
    const Index run = height * strip.row_stride;
    kernel.apply(View<const T>{&strip(top, 0), 1, run}, {buffer, 1, run});
    return ConstView{buffer, height, width, strip.row_stride};
  };
  Scaled scaled = scale_exactly(size, kernel, read, job.with_spares(dimensions), job);

  ResidualVariance residual(scaled.pairs.vectors);
  for (Index source = size - 1; source > 0; source -= residual.stride(size * size / 2)) {
    const View<T> strip = paths.strip(source / strip_width);
    residual.add(source, Array<double>(strip.block(0, source % strip_width, source, 1)).values());
  }
  job.measured("residual_variance", residual.by_dimension());
  return scaled;
}

/// Floats halve the time and the memory. Their rounding would blur an axis far shorter than the first.
inline Scaled<InnerProductKernel> scale_precisely_enough(const Geodesics& geodesics, Index dimensions, Job& job) {
  const Index size = geodesics.lengths().rows();
  Scaled<InnerProductKernel> scaled;
  if (size > 1000) scaled = scale_all_paths<float>(geodesics, dimensions, job);
  if (size <= 1000 || !(scaled.pairs.values[dimensions - 1] > 1e-4 * scaled.pairs.values.front())) {
    check_landmarks(all_landmarks, size, dimensions, sizeof(double), job);
    scaled = scale_all_paths<double>(geodesics, dimensions, job);
  }
  return scaled;
}

inline PieceEmbedding from_all_paths(const Piece& piece, const Graph& lengths) {
  const std::vector<Vertex> order = ball_order(lengths);
  const std::vector<Vertex> places = inverse_of(order);
  Lists arranged = renumbered(lengths, order, places, piece.job);
  const double unit = unit_of(as_column(arranged.values));  // So that the paths fit floats.
  scale(as_column(arranged.values), 1 / unit);
  Geodesics geodesics(std::move(arranged));

  Scaled scaled = scale_precisely_enough(geodesics, piece.dimensions, piece.job);
  scaled.keep(piece.dimensions);
  Eigenpairs& pairs = scaled.pairs;
  for (double& value : pairs.values) value = value * unit * unit;
  return {select_rows(pairs.vectors.view(), places), pairs.values, std::vector<double>(pairs.vectors.cols(), unit),
          std::make_shared<AllPaths>(std::move(geodesics), places, unit, std::move(scaled.triangulation)),
          pairs.diagnostics};
}

inline PieceEmbedding from_landmarks(const Piece& piece, Graph lengths, Index count) {
  Job& job = piece.job;
  const std::vector<double> keys = row_sums(lengths);
  const Geodesics geodesics(std::move(lengths).known_to_be<Order::any>());
  const Landmarks landmarks = path_landmarks(geodesics, keys, count, job);
  Scaled scaled = scale_from_landmarks(landmarks, InnerProductKernel{landmarks.unit}, piece.dimensions, job);
  Eigenpairs& pairs = scaled.pairs;

  ResidualVariance residual(pairs.vectors);
  for (Index i = 0; i < count; i += std::min(residual.stride(count * piece.size()), groups_of(16, count))) {
    residual.add(landmarks.rows[i], Array<double>(landmarks.distances.view.middle_rows(i, 1)).values());
  }
  job.measured("residual_variance", residual.by_dimension());
  scaled.keep(piece.dimensions);
  const std::vector<double> scales(pairs.vectors.cols(), 1);
  return {std::move(pairs.vectors), pairs.values, scales,
          std::make_shared<LandmarkPaths>(landmarks.distances, landmarks.unit, std::move(scaled.triangulation)),
          pairs.diagnostics};
}

}  // namespace detail

/// Classical scaling of the shortest paths. Reports the figure "residual_variance".
inline PieceEmbedding scale_geodesics(const Piece& piece, std::optional<Index> landmarks) {
  piece.job.stage("graph");
  Graph lengths = either_way(piece.neighbors, piece.neighbors, piece.job);
  piece.job.stage("paths");
  const std::optional<Index> count = landmark_count(landmarks, piece.size(), piece.dimensions);
  return count ? detail::from_landmarks(piece, std::move(lengths), *count) : detail::from_all_paths(piece, lengths);
}

}  // namespace eigenweave
