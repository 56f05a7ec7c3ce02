#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/input/columns.hpp>
#include <eigenweave/manifold/bearings.hpp>

namespace eigenweave::detail {

/// Where separately embedded pieces go: a vertex of piece i lies at offsets(i, j) + factors(i, j) * its entry j.
struct Layout {
  Array<double> factors;
  Array<double> offsets;
  Bearings bearings = {};

  void place(Index piece, std::span<const double> entries, std::span<double> coordinates) const {
    const double* factor = &factors(piece, 0);
    const double* offset = &offsets(piece, 0);
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
      coordinates[axis] = offset[axis] + (axis < entries.size() ? factor[axis] * entries[axis] : 0);
    }
  }
};

struct Box {
  double left = 0;
  double width = 0;
  double bottom = 0;
  double height = 0;
};

/// Around a piece's first two axes.
inline Box box_of(ConstView vectors, std::span<const double> factors) {
  std::array<double, 4> sides{};
  for (Index axis = 0; axis < std::min<Index>(2, vectors.cols); ++axis) {
    Array<double> along(vectors.middle_cols(axis, 1));
    scale(along, factors[axis]);
    sides.at(2 * axis) = least_of(along.values());
    scale(along, -1);
    sides.at(2 * axis + 1) = -least_of(along.values()) - sides.at(2 * axis);
  }
  return {sides[0], sides[1], sides[2], sides[3]};
}

/// The root mean square distance from the centroid.
inline double spread_of(const PieceEmbedding& piece, const Job& job) {
  if (piece.scales.empty()) return 0;
  const std::vector<double> deviations = column_moments(Dense<double>{piece.vectors.view()}, job).deviations;
  double spread = 0;
  for (std::size_t j = 0; j < deviations.size(); ++j) spread = std::hypot(spread, piece.scales[j] * deviations[j]);
  return spread;
}

/// Shelves in the plane of the first two axes, or one row if there is one axis.
inline void pack(std::span<const Box> boxes, Array<double>& offsets) {
  const bool flat = offsets.cols() == 1;
  const Box& first = boxes.front();
  const double unit = first.width > 0 || first.height > 0 ? std::max(first.width, first.height) : 1;
  const double gap = unit / 10;
  double area = 0;
  for (const Box& box : boxes) area += (box.width + gap) / unit * (box.height + gap) / unit;
  const double right_edge = first.left + unit * std::max(2.2, 1.3 * std::sqrt(area));

  Box shelf{first.left + first.width + gap, 0, first.bottom, first.height};
  for (Index piece = 1; piece < std::ssize(boxes); ++piece) {
    const Box& box = boxes[piece];
    if (!flat && shelf.left + box.width > right_edge) shelf = {first.left, 0, shelf.bottom + shelf.height + gap, 0};
    offsets(piece, 0) = shelf.left - box.left;
    if (!flat) offsets(piece, 1) = shelf.bottom - box.bottom;
    shelf.left += box.width + gap;
    shelf.height = std::max(shelf.height, box.height);
  }
}

/// Each piece, the nearest first, moves out from the first along its direction until it is clear of the others.
inline void arrange(std::span<const Box> boxes, ConstView directions, Array<double>& offsets) {
  using Point = std::array<double, 2>;
  const auto half = [&](Index i) { return Point{boxes[i].width / 2, boxes[i].height / 2}; };
  const auto middle = [&](Index i) { return Point{boxes[i].left + half(i)[0], boxes[i].bottom + half(i)[1]}; };
  const double gap = boxes[0].width > 0 || boxes[0].height > 0 ? std::max(boxes[0].width, boxes[0].height) / 5 : 1;
  std::vector<double> lengths;
  for (Index i = 0; i < directions.rows; ++i)
    lengths.push_back(i == 0 ? -1 : dot(directions.row(i), directions.row(i)));

  std::vector<std::pair<Index, Point>> placed;  // With their centres, from the first one's.
  for (const Vertex piece : least_first(lengths, directions.rows)) {
    Point way{directions(piece, 0), directions.cols > 1 ? directions(piece, 1) : 0};
    if (lengths[piece] < 1e-200) way = {1, 0};
    double far = 0;
    for (double before = -1; far > before;) {
      before = far;
      for (const auto& [other, center] : placed) {
        double exit = std::numeric_limits<double>::infinity();
        for (std::size_t axis = 0; axis < 2; ++axis) {
          const double clear = half(piece)[axis] + half(other)[axis] + gap;
          if (std::abs(far * way[axis] - center[axis]) > 0.999 * clear) exit = 0;
          if (way[axis] != 0) exit = std::min(exit, center[axis] / way[axis] + clear / std::abs(way[axis]));
        }
        far = std::max(far, exit);
      }
    }
    const Point center{far * way[0], far * way[1]};
    placed.emplace_back(piece, center);
    for (Index axis = 0; axis < std::min<Index>(2, offsets.cols()); ++axis) {
      offsets(piece, axis) = middle(0)[axis] + center[axis] - middle(piece)[axis];
    }
  }
}

/// The first piece is the largest, and stays as it is. The others go beside it without overlap and, unless
/// they keep their units, get its spread times the root of their share of its rows.
inline Layout lay_out(std::span<const PieceEmbedding> pieces, Index axes, bool keeps_units, const Bearings& bearings,
                      const Job& job) {
  Layout layout{Array<double>(std::ssize(pieces), axes, 0), Array<double>(std::ssize(pieces), axes, 0), bearings};
  std::copy(pieces[0].scales.begin(), pieces[0].scales.end(), layout.factors.row(0).begin());
  if (pieces.size() == 1) return layout;
  const double first_spread = spread_of(pieces[0], job);
  std::vector<Box> boxes;
  for (Index i = 0; i < std::ssize(pieces); ++i) {
    const PieceEmbedding& piece = pieces[i];
    const double share = static_cast<double>(piece.vectors.rows()) / static_cast<double>(pieces[0].vectors.rows());
    const double spread = i == 0 || keeps_units ? 0 : spread_of(piece, job);
    const double size = spread > 1e-290 && first_spread > 0 ? first_spread * std::sqrt(share) / spread : 1;
    std::vector<double> signs = column_signs(piece.vectors);
    for (Index j = 0; j < std::min(bearings.signs.cols(), std::ssize(signs)); ++j) signs[j] = bearings.signs(i, j);
    for (Index j = 0; j < piece.vectors.cols(); ++j) layout.factors(i, j) = signs[j] * size * piece.scales[j];
    boxes.push_back(box_of(piece.vectors, layout.factors.row(i)));
  }
  bearings.directions.rows() > 0 ? arrange(boxes, bearings.directions, layout.offsets) : pack(boxes, layout.offsets);
  return layout;
}

}  // namespace eigenweave::detail
