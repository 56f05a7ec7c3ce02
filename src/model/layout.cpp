#include "model/layout.hpp"

#include <cmath>

#include <eigenweave/algebra/dense.hpp>

namespace eigenweave::detail {
namespace {

struct Interval {
  double low = 0;
  double high = 0;

  double length() const { return high - low; }
};

Interval extent(ConstView vectors, Index axis, double factor) {
  if (axis >= vectors.cols) return {};
  Interval along{factor * vectors(0, axis), factor * vectors(0, axis)};
  for (Index i = 0; i < vectors.rows; ++i) {
    along = {std::min(along.low, factor * vectors(i, axis)), std::max(along.high, factor * vectors(i, axis))};
  }
  return along;
}

// The root mean square distance from the centroid, without squaring anything of the input's size.
double spread_of(const PieceEmbedding& piece) {
  const ConstView vectors = piece.vectors;
  const auto rows = static_cast<double>(vectors.rows);
  double spread = 0;
  for (Index axis = 0; axis < vectors.cols; ++axis) {
    const double unit = extent(vectors, axis, 1).length();
    double sum = 0;
    double squares = 0;
    for (Index i = 0; i < vectors.rows && unit > 0; ++i) {
      sum += vectors(i, axis) / unit;
      squares += (vectors(i, axis) / unit) * (vectors(i, axis) / unit);
    }
    spread =
        std::hypot(spread, piece.scales[axis] * unit * std::sqrt(std::max(0.0, squares - sum * sum / rows) / rows));
  }
  return spread;
}

// Shelves in the plane of the first two axes, or one row if there is one axis.
void pack(const Array<Interval>& boxes, Array<double>& offsets) {
  const bool flat = boxes.cols() == 1;
  const auto height_of = [&](Index piece) { return flat ? 0 : boxes(piece, 1).length(); };
  double unit = std::max(boxes(0, 0).length(), height_of(0));
  if (unit == 0) unit = 1;
  const double gap = unit / 10;
  double area = 0;
  for (Index piece = 0; piece < boxes.rows(); ++piece)
    area += (boxes(piece, 0).length() + gap) / unit * (height_of(piece) + gap) / unit;
  const double right_edge = boxes(0, 0).low + unit * std::max(2.2, 1.3 * std::sqrt(area));

  double left = boxes(0, 0).high + gap;
  double bottom = flat ? 0 : boxes(0, 1).low;
  double shelf_height = height_of(0);
  for (Index piece = 1; piece < boxes.rows(); ++piece) {
    if (!flat && left + boxes(piece, 0).length() > right_edge) {
      left = boxes(0, 0).low;
      bottom += shelf_height + gap;
      shelf_height = 0;
    }
    offsets(piece, 0) = left - boxes(piece, 0).low;
    if (!flat) offsets(piece, 1) = bottom - boxes(piece, 1).low;
    left += boxes(piece, 0).length() + gap;
    shelf_height = std::max(shelf_height, height_of(piece));
  }
}

}  // namespace

Layout::Layout(std::span<const PieceEmbedding> pieces, Index axes, bool keeps_units)
    : factors(std::ssize(pieces), axes, 0), offsets(std::ssize(pieces), axes, 0) {
  const double first_spread = pieces.size() > 1 ? spread_of(pieces[0]) : 0;
  Array<Interval> boxes(factors.rows(), axes, {});
  for (Index i = 0; i < factors.rows(); ++i) {
    const PieceEmbedding& piece = pieces[i];
    const double share = static_cast<double>(piece.vectors.rows()) / static_cast<double>(pieces[0].vectors.rows());
    const double spread = i == 0 || keeps_units ? 0 : spread_of(piece);
    const double size = spread > 1e-290 && first_spread > 0 ? first_spread * std::sqrt(share) / spread : 1;
    const std::vector<double> signs = column_signs(piece.vectors);
    for (Index axis = 0; axis < piece.vectors.cols(); ++axis) {
      factors(i, axis) = signs[axis] * size * piece.scales[axis];
      boxes(i, axis) = extent(piece.vectors, axis, factors(i, axis));
    }
  }
  if (pieces.size() == 1) return;
  pack(boxes, offsets);
  Array<double> extremes(2 * factors.rows(), axes);
  for (Index i = 0; i < factors.rows(); ++i) {
    for (Index axis = 0; axis < axes; ++axis) {
      extremes(2 * i, axis) = offsets(i, axis) + boxes(i, axis).high;
      extremes(2 * i + 1, axis) = offsets(i, axis) + boxes(i, axis).low;
    }
  }
  const std::vector<double> signs = column_signs(extremes);
  scale_columns(factors, signs);
  scale_columns(offsets, signs);
}

void Layout::place(Index piece, std::span<const double> entries, std::span<double> coordinates) const {
  std::ranges::copy(offsets.row(piece), coordinates.begin());
  for (Index axis = 0; axis < std::ssize(entries); ++axis) coordinates[axis] += factors(piece, axis) * entries[axis];
}

}  // namespace eigenweave::detail
