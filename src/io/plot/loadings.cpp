#include "io/plot/loadings.hpp"

#include <algorithm>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/rows.hpp>

namespace eigenweave::io {
namespace {

using namespace svg;

struct Tip {
  Point at;
  std::string name;
};

std::vector<Tip> longest_of(const Loadings& loadings, const Plane& plane, Index count) {
  const ConstView shown = columns_in(plane, loadings.values);
  check_one_a_row(std::ssize(loadings.names), shown.rows, "names");
  const auto tip_of = [&](Index row) { return Point{shown(row, 0), shown.cols > 1 ? shown(row, 1) : 0}; };
  std::vector<double> less_lengths;
  for (Index row = 0; row < shown.rows; ++row) less_lengths.push_back(-std::hypot(tip_of(row).x, tip_of(row).y));
  std::vector<Tip> tips;
  for (const Vertex row : least_first(less_lengths, std::min(count, shown.rows))) {
    tips.push_back({tip_of(row), loadings.names.empty() ? text("column ", row + 1) : loadings.names[row]});
  }
  return tips;
}

}  // namespace

std::string svg::biplot_arrows(const Loadings& loadings, const Plane& plane, const Chart& chart) {
  if (loadings.values.cols() < 2 || std::max(chart.x.low, chart.y.low) >= 0 ||
      std::min(chart.x.high, chart.y.high) <= 0)
    return {};
  const std::vector<Tip> tips = longest_of(loadings, plane, 15);
  double reach = 1e-300;
  for (const auto& [at, name] : tips) {
    reach = std::max({reach, at.x / chart.x.low, at.x / chart.x.high, at.y / chart.y.low, at.y / chart.y.high});
  }
  std::string out;
  std::vector<Point> ends;
  std::vector<std::string> names;
  for (const auto& [at, name] : tips) {
    ends.push_back(chart.place(0.8 * at.x / reach, 0.8 * at.y / reach));
    names.push_back(name);
    out += line(chart.place(0, 0), ends.back(), "arrow");
  }
  return out + names_beside(ends, names, chart.area);
}

Panel correlation_circle_panel(const std::vector<Loadings>& views, const Plane& plane) {
  constexpr Index most_drawn = 2000;
  const Index most_named = 30 / std::max<Index>(1, std::ssize(views));
  const Array<double> corners(ConstView{std::array{-1.0, -1.0, 1.0, 1.0}.data(), 2, 2});
  const EmbeddingChart square(corners, {.titles = {title_of(plane, 0), title_of(plane, 1)}}, 110, 12);
  const Chart& chart = square.chart();
  const Point center = chart.place(0, 0);
  std::string out = chart.frame("Correlations of the columns with the axes") +
                    text("<circle class='axis' fill='none' cx='", rounded(center.x), "' cy='", rounded(center.y),
                         "' r='", rounded(chart.place(1, 0).x - center.x), "'/>\n");
  std::vector<Point> points;
  std::vector<std::string> names;
  for (Index view = 0; view < std::ssize(views); ++view) {
    const std::vector<Tip> tips = longest_of(views[view], plane, most_drawn);
    for (Index rank = 0; rank < std::ssize(tips); ++rank) {
      const Point at = chart.place(tips[rank].at.x, tips[rank].at.y);
      out += dot(at, rank < most_named ? 3.5 : 2, class_color(view), tips[rank].name);
      if (rank >= most_named) continue;
      points.push_back(at);
      names.push_back(tips[rank].name);
    }
    out += legend_entry({chart.area.right() + 16, chart.area.top + 10 + 19 * static_cast<double>(view)},
                        class_color(view), text("view ", view + 1));
  }
  return {EmbeddingChart::width, EmbeddingChart::height, out + names_beside(points, names, chart.area)};
}

}  // namespace eigenweave::io
