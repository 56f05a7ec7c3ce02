#pragma once

#include <vector>

#include <eigenweave/input/data.hpp>

#include "kernels/pair_filter.hpp"

namespace eigenweave::detail {

/// Float coordinates in which a few stages tell most of a distance: centred, of size near 1, and led by the principal
/// components if those hold most of the variance. What the components miss follows in the original axes.
struct Frame {
  std::vector<double> center;
  double factor = 1;
  Array<float> axes;
  std::vector<Index> stage_widths;
  float rounding = 0;  ///< Bounds the error of an inner product, as a share of the squared norms.

  Frame(const Data& features, const Job& job);

  Index width() const;
  /// Writes the leading out.cols coordinates of the rows.
  void place(const Data& features, std::span<const Vertex> rows, View<float> out, const Job& job) const;
};

/// Points in panels for the pair filter, ordered so that each panel and each block of panels is compact.
struct PackedPoints {
  std::vector<Vertex> order;  ///< The row of each point.
  Index block_points;
  Index panel_size;
  Buffer<float> lines;
  Array<float> centers;  ///< Of a ball around each block, in the leading coordinates.
  std::vector<float> radii;

  PackedPoints(const Data& features, const Frame& frame, const Job& job);

  Index blocks() const { return centers.rows(); }
  /// `slack` has an entry for every point, and for the padding of the last block.
  kernels::Panels block(Index number, const std::vector<float>& slack) const;
};

}  // namespace eigenweave::detail
