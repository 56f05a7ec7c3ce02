#include "model/scaling.hpp"

#include <cmath>
#include <numeric>

#include <eigenweave/algebra/dense.hpp>
#include <eigenweave/algebra/parts.hpp>
#include <eigenweave/solve/eigensolver.hpp>

#include "kernels/elementwise.hpp"
#include "kernels/products.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index tile_height = 384;
constexpr Index parts = 8;

// out += the strip's tiles and their mirror images, times `in`.
void multiply_strip(TileReader read, Index left, ConstView in, View<double> out, double* buffer) {
  const Index width = std::min(strip_width, in.rows - left);
  for (Index top = 0; top < left; top += tile_height) {
    const Index height = std::min(tile_height, left - top);
    const ConstView tile = read(top, left, height, width, buffer);
    kernels::multiply_add(1.0, tile, in.middle_rows(left, width), out.middle_rows(top, height));
    kernels::multiply_add(1.0, tile.transposed(), in.middle_rows(top, height), out.middle_rows(left, width));
  }
  Array<double> diagonal(read(left, left, width, width, buffer));
  mirror_upper(diagonal);
  kernels::multiply_add(1.0, diagonal, in.middle_rows(left, width), out.middle_rows(left, width));
}

Array<double> multiply_symmetric(TileReader read, ConstView in, const Job& job) {
  const Index strips = groups_of(strip_width, in.rows);
  return sum_of_parts(std::min(parts, strips), 1, in.rows, in.cols, job, [&](Range range, View<double> sum) {
    Buffer<double> buffer((tile_height + strip_padding) * strip_width);
    for (Index strip = range.begin; strip < strips; strip += parts) {
      job.poll();
      multiply_strip(read, strip * strip_width, in, sum, buffer.data());
    }
  });
}

}  // namespace

void Kernel::apply(View<double> distances) const {
  if (!distances.has_contiguous_rows()) distances = distances.transposed();
  for (Index i = 0; i < distances.rows; ++i) {
    const std::span<double> row = distances.row(i);
    kernels::scale_squares(row.data(), 1 / unit, gaussian ? -1 : -0.5, row);
    if (gaussian) kernels::exponentiate(row);
  }
}

Array<double> Triangulation::locate(View<double> distances, const Job& job) const {
  kernel.apply(distances);
  Array<double> coordinates(distances.rows, weights.cols());
  for (Index i = 0; i < distances.rows; ++i) std::ranges::copy(origin, coordinates.row(i).begin());
  multiply_add(1.0, distances, weights, coordinates, job);
  return coordinates;
}

void Triangulation::save(Archive& archive) const {
  archive.put("kernel", kernel.gaussian ? "gaussian" : "inner product");
  archive.put_number("unit", kernel.unit);
  archive.put("weights", share(weights));
  archive.put_list("origin", origin);
}

Triangulation Triangulation::restore(const Archive& archive, Index anchors, Index axes) {
  const ConstView weights = archive.matrix<double>("weights", anchors, axes).view;
  return {{archive.text("kernel") == "gaussian", archive.number("unit")},
          Array<double>(weights),
          archive.list<double>("origin", weights.cols)};
}

Scaling scale_exactly(Index size, const Kernel& kernel, TileReader read, Index dimensions, double noise, Job& job) {
  job.stage("solve");
  const auto rows = static_cast<double>(size);
  // The row means ride along in a spare SIMD lane of the solver's narrow check, which saves them a pass of their own.
  Array<double> row_means;
  const auto centered = [&](ConstView in, View<double> out) {
    Array<double> padded(size, 4 * groups_of(4, in.cols), 1 / rows);
    copy(in, padded.view().middle_cols(0, in.cols));
    const Array<double> image = multiply_symmetric(read, padded, job);
    if (padded.cols() > in.cols) row_means = Array<double>(image.view().middle_cols(in.cols, 1));
    copy(image.view().middle_cols(0, in.cols), out);
    center_columns(out);
  };
  const Operator matrix{size, centered, true, Array<double>(size, 1, 1 / std::sqrt(rows))};
  const Eigenpairs pairs = solve(matrix, {dimensions, End::largest}, job);
  job.report().solver = pairs.diagnostics;
  if (row_means.rows() == 0) row_means = multiply_symmetric(read, Array<double>(size, 1, 1 / rows), job);
  const double trace = (kernel.gaussian ? rows : 0) - std::reduce(row_means.values().begin(), row_means.values().end());

  Scaling scaling{pairs.vectors, {}, {kernel, pairs.vectors, {}}};
  std::vector<double> roots;
  std::vector<double> inverse_roots;
  std::vector<double> shares;
  for (const double value : pairs.values) {
    const bool exists = value > noise * pairs.values.front() && value > 0;
    roots.push_back(exists ? kernel.length() * std::sqrt(value) : 0);
    inverse_roots.push_back(exists ? kernel.length() / std::sqrt(value) : 0);
    scaling.eigenvalues.push_back(roots.back() * roots.back());
    shares.push_back(exists ? value / trace : 0);
  }
  job.report().figures["variance_share"] = shares;
  scale_columns(scaling.coordinates, roots);
  scale_columns(scaling.triangulation.weights, inverse_roots);
  const Array<double> center = product(row_means.view().transposed(), scaling.triangulation.weights, job);
  for (const double coordinate : center.values()) scaling.triangulation.origin.push_back(-coordinate);
  return scaling;
}

Scaling scale_from_landmarks(const Landmarks& landmarks, const Kernel& kernel, Index dimensions, Job& job) {
  const View<const float> table = landmarks.distances.view;
  const Kernel on_table{kernel.gaussian, kernel.unit / landmarks.unit};
  Array<double> own(select_rows(table.transposed(), landmarks.rows).view());
  on_table.apply(own);
  const auto read = [&](Index top, Index left, Index height, Index width, double* /*buffer*/) -> ConstView {
    return own.view().block(top, left, height, width);
  };
  // The landmarks' leading axes are not quite everyone's, so spare ones are carried until all rows are placed.
  constexpr double float_noise = 1e-6;
  Triangulation rough = scale_exactly(table.rows, on_table, read, 2 * dimensions + 16, float_noise, job).triangulation;
  Array<double> placed(table.cols, rough.weights.cols());
  job.parallel_for(table.cols, 96, [&](Range range) {
    Array<double> distances(table.middle_cols(range.begin, range.size()).transposed());
    copy(rough.locate(distances, job).view(), placed.view().middle_rows(range.begin, range.size()));
  });
  const std::vector<double> means = center_columns(placed);
  std::ranges::transform(rough.origin, means, rough.origin.begin(), std::minus{});

  Eigenpairs axes = solve(DensePencil{gram(placed, job)}, {dimensions, End::largest}, job);
  job.report().solver.eigengap = axes.diagnostics.eigengap;
  job.report().figures.erase("variance_share");
  job.chose("landmarks", std::to_string(table.rows));
  const double length = kernel.length() / on_table.length();
  for (double& entry : axes.vectors.values()) entry *= length;
  for (double& value : axes.values) value *= length * length;
  const Array<double> origin = product(as_column(rough.origin).transposed(), axes.vectors, job);
  return {product(placed, axes.vectors, job),
          axes.values,
          {kernel, product(rough.weights, axes.vectors, job), {origin.values().begin(), origin.values().end()}}};
}

}  // namespace eigenweave::detail
