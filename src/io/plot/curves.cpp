#include <algorithm>
#include <cmath>
#include <iomanip>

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
  for (const Curve& curve : curves) {
    check_one_a_row(std::ssize(curve.x), std::ssize(curve.y), "x values");
    chart.x.whole_ticks = chart.x.whole_ticks && curve.x.empty();
    for (std::size_t i = 0; i < curve.y.size(); ++i) {
      chart.x.include(x_of(curve, i));
      chart.y.include(curve.y[i]);
    }
  }
  if (chart.y.low < 0.5 * chart.y.high) chart.y.include(0);  // A walk's eigenvalues all lie near 1.
  chart.x.pad(0.04);
  chart.y.pad(0.05);
  panel.svg = chart.frame(style.title);
  for (Index i = std::ssize(curves) - 1; i >= 0; --i) {  // The first lies on top.
    panel.svg += draw(curves[i], chart, class_color(i));
    const Point entry{chart.area.right() + 16, chart.area.top + 10 + 19 * static_cast<double>(i)};
    if (has_legend) panel.svg += legend_entry(entry, class_color(i), curves[i].name);
  }
  return panel;
}

Panel shepard_panel(const Report& report) {
  Panel panel{EmbeddingChart::width, EmbeddingChart::height};
  Chart chart{area_within(panel.width, panel.height), {"given distance"}, {"embedded distance"}};
  std::vector<ShepardPoint> pairs = report.shepard;
  std::ranges::sort(pairs, {}, [](const ShepardPoint& pair) { return std::pair(pair.given, pair.target); });
  Curve fitted;
  for (const ShepardPoint& pair : pairs) {
    chart.x.include(pair.given);
    chart.y.include(pair.embedded);
    chart.y.include(pair.target);
    fitted.x.push_back(pair.given);
    fitted.y.push_back(pair.target);
  }
  chart.x.pad(0.04);
  chart.y.pad(0.05);
  const auto stress = report.figures.find("stress");
  panel.svg = chart.frame(text("Shepard diagram", stress != report.figures.end() && !stress->second.empty()
                                                      ? text(", stress ", std::setprecision(3), stress->second[0])
                                                      : ""));
  panel.svg += "<g fill-opacity='0.45'>\n";
  for (const ShepardPoint& pair : pairs) panel.svg += dot(chart.place(pair.given, pair.embedded), 1.6, class_color(0));
  panel.svg += "</g>\n" + draw(fitted, chart, class_color(3));
  return panel;
}

std::vector<Panel> spectrum_panels(const Report& report) {
  if (!report.shepard.empty()) return {shepard_panel(report)};
  std::vector<Panel> panels;
  const auto add = [&](const std::vector<double>& values, const CurveStyle& style) {
    std::vector<Curve> curves{{"kept", values}};
    if (values.size() > report.eigenvalues.size()) {
      curves.push_back({"further", values});
      curves[0].y.resize(report.eigenvalues.size());
      std::fill_n(curves[1].y.begin(), std::max<Index>(0, std::ssize(report.eigenvalues) - 1), NAN);
    }
    if (!values.empty()) panels.push_back(curve_panel(curves, style));
  };
  add(report.spectrum.empty() ? report.eigenvalues : report.spectrum, {"Spectrum", "axis", "eigenvalue"});
  if (const auto residual = report.figures.find("residual_variance"); residual != report.figures.end()) {
    add(residual->second, {"Residual variance", "axes", "1 \u2212 r\u00b2"});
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
