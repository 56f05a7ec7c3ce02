#include <cmath>
#include <numeric>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/core/rows.hpp>
#include <eigenweave/graph/geodesics.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/model/landmarks.hpp>

#include "kernels/elementwise.hpp"
#include "model/extensions.hpp"
#include "model/residual_variance.hpp"
#include "model/scaling.hpp"

namespace eigenweave {
namespace {

using detail::Scaling;
using detail::Triangulation;

// Keeps the graph and not the n x n table: finding a new sample's paths costs what a training row's did.
struct AllPaths final : Extension {
  AllPaths(Lists lengths, std::vector<Vertex> vertex_places, double length_unit)
      : geodesics(std::move(lengths)), places(std::move(vertex_places)), unit(length_unit) {}

  Geodesics geodesics;
  std::vector<Vertex> places;  // Of the piece's vertices, in the graph and the triangulation.
  double unit;                 // Of the graph's lengths, chosen so that they fit floats.
  Triangulation triangulation;

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    const Job& job = arrivals.find.job();
    const Neighbors& edges = arrivals.to_vertices;
    std::vector<Vertex> order = all_rows(edges.rows());
    std::ranges::stable_sort(order, {}, [&](Vertex i) { return places[edges.columns_of(i).front()]; });
    Lists entries = renumbered(edges, order, places, job);
    for (double& length : entries.values) length /= unit;

    Array<double> located(edges.rows(), vectors.cols);
    std::vector<Array<double>> tables(job.threads());
    job.tracked_for(edges.rows(), Geodesics::lanes, [&](Range range) {
      Array<double>& table = tables[range.worker];
      geodesics.from_sources(entries, range.begin, table);
      const Array<double> batch = triangulation.locate(table.view().middle_cols(0, range.size()).transposed(), job);
      for (Index i = 0; i < batch.rows(); ++i)
        std::ranges::copy(batch.row(i), located.row(order[range.begin + i]).begin());
    });
    return located;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "paths");
    archive.put_sparse("lengths", geodesics.lengths());
    archive.put_list("places", places);
    archive.put_number("length_unit", unit);
    triangulation.save(archive);
  }
};

struct LandmarkPaths final : Extension {
  Dense<float> table;  // One row a landmark.
  double unit = 1;
  Triangulation triangulation;

  Array<double> extend(const Arrivals& arrivals, ConstView vectors) const override {
    const Neighbors& edges = arrivals.to_vertices;
    Array<double> located(edges.rows(), vectors.cols);
    arrivals.find.job().tracked_for(edges.rows(), 96, [&](Range range) {
      Array<double> distances(range.size(), table.view.rows, std::numeric_limits<double>::infinity());
      for (Index i = 0; i < range.size(); ++i) {
        for (Index at = edges.starts[range.begin + i]; at < edges.starts[range.begin + i + 1]; ++at) {
          for (Index j = 0; j < distances.cols(); ++j) {
            distances(i, j) = std::min(distances(i, j), edges.values[at] + unit * table.view(j, edges.columns[at]));
          }
        }
      }
      copy(triangulation.locate(distances, arrivals.find.job()).view(),
           located.view().middle_rows(range.begin, range.size()));
    });
    return located;
  }

  void save(Archive& archive) const override {
    archive.put("extension", "paths");
    archive.put("table", table);
    archive.put_number("length_unit", unit);
    triangulation.save(archive);
  }
};

template <class T>
Scaling scale_all_paths(const Geodesics& geodesics, Index dimensions, Job& job) {
  const Index size = geodesics.lengths().rows();
  job.stage("paths");
  UpperStrips<T> paths = geodesics.between_all<T>(job);
  const auto read = [&](Index top, Index left, Index height, Index width, double* buffer) {
    const View<T> strip = paths.strip(left / strip_width);
    kernels::scale_squares(&strip(top, 0), 1, -0.5, std::span(buffer, height * strip.row_stride));
    return ConstView{buffer, height, width, strip.row_stride};
  };
  Scaling scaling = detail::scale_exactly(size, {}, read, dimensions, detail::double_noise, job);

  detail::ResidualVariance residual(scaling.coordinates);
  for (Index source = size - 1; source > 0; source -= residual.stride(size * size / 2)) {
    const View<T> strip = paths.strip(source / strip_width);
    residual.add(source, Array<double>(strip.block(0, source % strip_width, source, 1)).values());
  }
  job.report().figures["residual_variance"] = residual.by_dimension();
  return scaling;
}

// Floats halve the time and the memory. Their rounding would blur an axis far shorter than the first.
Scaling scale_precisely_enough(const Geodesics& geodesics, Index dimensions, Job& job) {
  const Index size = geodesics.lengths().rows();
  if (size > 1000) {
    Scaling scaling = scale_all_paths<float>(geodesics, dimensions, job);
    if (scaling.eigenvalues.back() > 1e-4 * scaling.eigenvalues.front()) return scaling;
  }
  check_landmarks(all_landmarks, size, dimensions, sizeof(double), job);
  return scale_all_paths<double>(geodesics, dimensions, job);
}

PieceEmbedding from_all_paths(const Piece& piece, const Graph& lengths) {
  const std::vector<Vertex> order = ball_order(lengths);
  const std::vector<Vertex> places = inverse_of(order);
  Lists arranged = renumbered(lengths, order, places, piece.job);
  const double factor = detail::normalizing_factor(std::ranges::max(arranged.values));
  for (double& length : arranged.values) length *= factor;

  const auto paths = std::make_shared<AllPaths>(std::move(arranged), places, 1 / factor);
  Scaling scaling = scale_precisely_enough(paths->geodesics, piece.dimensions, piece.job);
  piece.job.report().figures.erase("variance_share");  // Path lengths are not Euclidean, so the trace is no total.
  paths->triangulation = std::move(scaling.triangulation);
  for (double& value : scaling.eigenvalues) value = value * paths->unit * paths->unit;
  const std::vector<double> scales(scaling.eigenvalues.size(), paths->unit);
  return {select_rows(scaling.coordinates.view(), places), scaling.eigenvalues, scales, paths};
}

PieceEmbedding from_landmarks(const Piece& piece, Graph lengths, Index count) {
  const std::vector<double> keys = row_sums(lengths);
  const Geodesics geodesics(std::move(lengths).known_to_be<Order::any>());
  const auto measure = [&](std::span<const Vertex> sources, View<double> out) {
    piece.job.parallel_for(out.rows, 1,
                           [&](Range range) { geodesics.from_vertex(sources[range.begin], out.row(range.begin)); });
  };
  const detail::Landmarks landmarks = detail::choose_landmarks(keys, count, measure, piece.job);
  Scaling scaling = detail::scale_from_landmarks(landmarks, {.unit = landmarks.unit}, piece.dimensions, piece.job);

  detail::ResidualVariance residual(scaling.coordinates);
  for (Index i = 0; i < count; i += std::min(residual.stride(count * piece.size()), groups_of(16, count))) {
    residual.add(landmarks.rows[i], Array<double>(landmarks.distances.view.middle_rows(i, 1)).values());
  }
  piece.job.report().figures["residual_variance"] = residual.by_dimension();

  const auto paths = std::make_shared<LandmarkPaths>();
  paths->table = landmarks.distances;
  paths->unit = landmarks.unit;
  paths->triangulation = std::move(scaling.triangulation);
  const std::vector<double> scales(scaling.eigenvalues.size(), 1);
  return {std::move(scaling.coordinates), scaling.eigenvalues, scales, paths};
}

}  // namespace

std::shared_ptr<const Extension> detail::restore_paths(const Archive& archive, ConstView vectors) {
  if (archive.has("table")) {
    const auto paths = std::make_shared<LandmarkPaths>();
    paths->table = archive.matrix<float>("table", Archive::any_size, vectors.rows);
    paths->unit = archive.number("length_unit");
    paths->triangulation = Triangulation::restore(archive, paths->table.view.rows, vectors.cols);
    return paths;
  }
  Lists lengths = archive.sparse("lengths").known_to_be<Order::any>();
  Archive::expect(lengths.rows() == vectors.rows && lengths.cols == vectors.rows &&
                      std::ranges::all_of(lengths.values, [](double length) { return length >= 0; }),
                  "lengths");
  const auto paths = std::make_shared<AllPaths>(
      std::move(lengths), archive.vertices("places", vectors.rows, vectors.rows), archive.number("length_unit"));
  paths->triangulation = Triangulation::restore(archive, vectors.rows, vectors.cols);
  return paths;
}

PieceEmbedding scale_geodesics(const Piece& piece, std::optional<Index> landmarks) {
  piece.job.stage("graph");
  Graph lengths = either_way(piece.neighbors, piece.neighbors, piece.job);
  piece.job.stage("paths");
  const std::optional<Index> count = detail::landmark_count(landmarks, piece.size(), piece.dimensions);
  return count ? from_landmarks(piece, std::move(lengths), *count) : from_all_paths(piece, lengths);
}

}  // namespace eigenweave
