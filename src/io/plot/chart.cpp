#include "io/plot/chart.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <eigenweave/core/error.hpp>

namespace eigenweave::io::svg {
namespace {

// Round values about `wanted` in number: multiples of 1, 2 or 5 times a power of ten, or the powers themselves.
std::vector<double> ticks_of(const Scale& scale, double wanted) {
  const double low = scale.logarithmic ? std::log10(scale.low) : scale.low;
  const double high = scale.logarithmic ? std::log10(scale.high) : scale.high;
  const double least_step = std::max((high - low) / wanted, scale.logarithmic || scale.whole_ticks ? 1.0 : 0.0);
  double step = std::pow(10, std::floor(std::log10(least_step)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < least_step ? factor : 1;
  std::vector<double> ticks;
  for (int i = 0; i <= wanted; ++i) {
    const double tick = (std::ceil(low / step) + i) * step + 0.0;  // Adding zero turns -0 into 0.
    if (tick <= high) ticks.push_back(scale.logarithmic ? std::pow(10, tick) : tick);
  }
  return ticks;
}

}  // namespace

bool Scale::can_show(double value) const { return std::isfinite(value) && (!logarithmic || value > 0); }

void Scale::include(double value) {
  if (!can_show(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

void Scale::pad(double share) {
  if (low > high) include(1);
  if (logarithmic) {
    const double factor = low < high ? std::pow(high / low, share) : 2;
    low /= factor;
    high *= factor;
    return;
  }
  double room = (high - low) * share;
  if (low == high) room = low == 0 ? 1 : std::abs(low) / 2;
  low -= room;
  high += room;
}

double Scale::share_of(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Point Chart::place(double x_value, double y_value) const {
  return {area.left + x.share_of(x_value) * area.width, area.bottom() - y.share_of(y_value) * area.height};
}

std::string Chart::frame(const std::string& title) const {
  std::string out = label({area.left, area.top - 14}, shortened(title, 60), "title");
  for (const double tick : ticks_of(x, area.width / 60)) {
    const Point foot = place(tick, y.low);
    out += line(foot, {foot.x, area.top}, "grid") + label({foot.x, foot.y + 17}, text(tick), "middle");
  }
  for (const double tick : ticks_of(y, area.height / 40)) {
    const Point side = place(x.low, tick);
    out += line(side, {area.right(), side.y}, "grid") + label({side.x - 7, side.y + 4}, text(tick), "end");
  }
  const Point origin = place(x.low, y.low);
  return out + line(origin, {area.right(), origin.y}, "axis") + line(origin, {origin.x, area.top}, "axis") +
         label({area.center().x, origin.y + 37}, x.title, "middle") + label({18, area.center().y}, y.title, "upright");
}

ConstView columns_in(const Plane& plane, ConstView matrix) {
  if (matrix.cols <= 1 && plane.across == 0 && plane.up == 1) return matrix;
  if (std::min(plane.across, plane.up) < 0 || std::max(plane.across, plane.up) >= matrix.cols ||
      plane.across == plane.up) {
    refuse("the picture is of axes ", plane.across + 1, " and ", plane.up + 1, " (counting from 1); choose two of the ",
           matrix.cols);
  }
  return {matrix.data + plane.across * matrix.col_stride, matrix.rows, 2, matrix.row_stride,
          (plane.up - plane.across) * matrix.col_stride};
}

std::string title_of(const Plane& plane, std::size_t side) {
  if (!plane.titles.at(side).empty()) return plane.titles.at(side);
  const Index axis = side == 0 ? plane.across : plane.up;
  if (axis >= std::ssize(plane.variance_shares)) return text("axis ", axis + 1);
  return text("axis ", axis + 1, " (", std::round(1000 * plane.variance_shares[axis]) / 10, "%)");
}

EmbeddingChart::EmbeddingChart(ConstView embedding, const Plane& plane, double legend_width, double inset)
    : embedding_(columns_in(plane, embedding)),
      chart_{area_within(width - legend_width, height),
             {title_of(plane, 0)},
             {embedding.cols > 1 ? title_of(plane, 1) : "row"}} {
  check_embedding(embedding_);
  auto& [area, x, y] = chart_;
  for (Index row = 0; row < embedding.rows; ++row) {
    x.include(embedding_(row, 0));
    y.include(second(row));
  }
  const double x_unit = (x.high - x.low) / (area.width - 2 * inset);
  const double y_unit = (y.high - y.low) / (area.height - 2 * inset);
  const auto fill = [&](Scale& scale, double own_unit, double pixels) {
    const double unit = embedding.cols > 1 ? std::max(x_unit, y_unit) : own_unit;
    const double middle = scale.low / 2 + scale.high / 2;
    scale.include(middle - unit * pixels / 2);
    scale.include(middle + unit * pixels / 2);
    scale.pad(0);
  };
  fill(x, x_unit, area.width);
  fill(y, y_unit, area.height);
  y.whole_ticks = embedding.cols == 1;
}

Box area_within(double width, double height) { return {80, 44, width - 100, height - 96}; }

void check_embedding(ConstView embedding) {
  if (embedding.rows == 0 || embedding.cols == 0) refuse("the embedding to draw is empty");
  for (Index i = 0; i < embedding.rows; ++i) {
    for (Index j = 0; j < std::min<Index>(embedding.cols, 2); ++j) {
      if (!std::isfinite(embedding(i, j))) refuse("row ", i + 1, " of the embedding to draw is ", embedding(i, j));
    }
  }
}

void check_one_a_row(Index count, Index rows, std::string_view what) {
  if (count != 0 && count != rows) refuse("there are ", count, ' ', what, " for the ", rows, " rows to draw");
}

std::string legend_entry(Point at, const Color& color, std::string_view name) {
  return dot({at.x + 5, at.y - 4}, 5, color, name) + label({at.x + 16, at.y}, shortened(name, 16));
}

}  // namespace eigenweave::io::svg
