#pragma once

#include <limits>
#include <string>
#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/plot/svg.hpp"

namespace eigenweave::io::svg {

/// The values that one axis covers.
struct Scale {
  std::string title = {};
  bool logarithmic = false;
  bool whole_ticks = false;
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  bool can_show(double value) const;
  /// Widens the scale to hold `value`, if it can be shown.
  void include(double value);
  /// Widens it by a share of its span on each side, and gives a lone value some room.
  void pad(double share);
  /// 0 at the low end and 1 at the high one.
  double share_of(double value) const;
};

/// A frame with two scales.
struct Chart {
  Box area;
  Scale x;
  Scale y;

  Point place(double x_value, double y_value) const;
  /// The grid, the ticks and the titles.
  std::string frame(const std::string& title) const;
};

/// Two axes of an embedding on one scale, or a lone axis against the row number.
class EmbeddingChart {
 public:
  static constexpr double width = page_width / 2;
  static constexpr double height = 520;

  /// Leaves `legend_width` free on the right, and `inset` pixels around the points. Refuses NaN.
  EmbeddingChart(ConstView embedding, const Plane& plane, double legend_width, double inset);

  Point place(Index row) const { return chart_.place(embedding_(row, 0), second(row)); }
  const Chart& chart() const { return chart_; }
  const Box& area() const { return chart_.area; }
  std::string frame(const std::string& title) const { return chart_.frame(title); }

 private:
  double second(Index row) const { return embedding_.cols > 1 ? embedding_(row, 1) : static_cast<double>(row + 1); }

  ConstView embedding_;
  Chart chart_;
};

/// The plane's columns of a matrix, in its order. Refuses an axis that the matrix lacks.
ConstView columns_in(const Plane& plane, ConstView matrix);
/// Such as "axis 2 (17.5%)", for the side 0, across, or 1, up.
std::string title_of(const Plane& plane, std::size_t side);

/// Writes every name at the nearest free place to its point, with a line if that is some way off.
std::string names_beside(std::span<const Point> points, std::span<const std::string> names, const Box& area);

/// The plotting area of a panel, inside the room for its ticks and titles.
Box area_within(double width, double height);

/// Refuses an embedding that is empty or not finite.
void check_embedding(ConstView embedding);

/// Refuses a list that is neither empty nor has an item for each row.
void check_one_a_row(Index count, Index rows, std::string_view what);

/// A legend's line: a coloured dot and a name.
std::string legend_entry(Point at, const Color& color, std::string_view name);

}  // namespace eigenweave::io::svg
