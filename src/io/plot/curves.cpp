#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/plot/chart.hpp"

namespace eigenweave::io {
namespace {

using namespace svg;

double x_of(const Curve& curve, std::size_t i) { return curve.x.empty() ? static_cast<double>(i + 1) : curve.x[i]; }

std::string draw(const Curve& curve, const Chart& chart, const Color& color) {
  constexpr std::size_t most_marked = 30;
  std::string points;
  std::string marks;
  Point last{-1, -1};
  for (std::size_t i = 0; i < curve.y.size(); ++i) {
    if (!chart.x.can_show(x_of(curve, i)) || !chart.y.can_show(curve.y[i])) continue;
    const Point at = chart.place(x_of(curve, i), curve.y[i]);
    if (curve.y.size() <= most_marked) marks += dot(at, 3.5, color, text(x_of(curve, i), ": ", curve.y[i]));
    if (std::hypot(at.x - last.x, at.y - last.y) < 0.5) continue;
    points += text(rounded(at.x), ',', rounded(at.y), ' ');
    last = at;
  }
  return text("<polyline stroke='", css(color), "' points='", points, "'/>\n", marks);
}

}  // namespace

Panel curve_panel(const std::vector<Curve>& curves, const CurveStyle& style) {
  Panel panel{page_width / 2, curves.size() > 8 ? 420.0 : 260.0};
  const bool has_legend = curves.size() > 1;
  Chart chart{area_within(panel.width - (has_legend ? 110 : 0), panel.height),
              {.title = style.x_title, .logarithmic = style.logarithmic_x, .whole_ticks = true},
              {.title = style.y_title}};
  chart.y.include(0);
  for (const Curve& curve : curves) {
    check_one_a_row(std::ssize(curve.x), std::ssize(curve.y), "x values");
    chart.x.whole_ticks = chart.x.whole_ticks && curve.x.empty();
    for (std::size_t i = 0; i < curve.y.size(); ++i) {
      chart.x.include(x_of(curve, i));
      chart.y.include(curve.y[i]);
    }
  }
  chart.x.pad(0.04);
  chart.y.pad(0.05);
  panel.svg = chart.frame(style.title);
  for (Index i = 0; i < std::ssize(curves); ++i) {
    panel.svg += draw(curves[i], chart, class_color(i));
    const Point entry{chart.area.right() + 16, chart.area.top + 10 + 19 * static_cast<double>(i)};
    if (has_legend) panel.svg += legend_entry(entry, class_color(i), curves[i].name);
  }
  return panel;
}

std::vector<Panel> spectrum_panels(const Report& report) {
  std::vector<Panel> panels;
  if (!report.eigenvalues.empty()) {
    panels.push_back(curve_panel({{.y = report.eigenvalues}}, {"Spectrum", "axis", "eigenvalue"}));
  }
  if (const auto residual = report.figures.find("residual_variance"); residual != report.figures.end()) {
    panels.push_back(curve_panel({{.y = residual->second}}, {"Residual variance", "axes kept", "1 \u2212 r\u00b2"}));
  }
  return panels;
}

std::vector<Panel> recognition_panels(const std::vector<std::pair<std::string, Recognition>>& methods) {
  std::vector<Curve> matches;
  std::vector<Curve> rocs;
  for (const auto& [name, rates] : methods) {
    matches.push_back({name, rates.cumulative_match});
    Curve& roc = rocs.emplace_back(Curve{name});
    for (const RocPoint& point : rates.roc) {
      roc.x.push_back(point.false_accept_rate);
      roc.y.push_back(point.verification_rate);
    }
  }
  return {curve_panel(matches, {"Cumulative match", "rank", "share of queries"}),
          curve_panel(rocs, {"ROC", "false accept rate", "verification rate", true})};
}

}  // namespace eigenweave::io
