#include <algorithm>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/output_file.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/plot/svg.hpp"

namespace eigenweave::io {
namespace {

constexpr std::string_view style_sheet = R"(<style>
text { font: 12px sans-serif; fill: #333 }
.title { font-size: 15px }
.title, .strong { font-weight: bold }
.small { font-size: 10px; paint-order: stroke; stroke: #fff; stroke-width: 2.5 }
.middle, .upright { text-anchor: middle }
.end { text-anchor: end }
.grid { stroke: #000; stroke-opacity: 0.07 }
.axis { stroke: #666 }
.leader { stroke: #999; stroke-width: 0.6 }
.arrow { stroke: #222; stroke-opacity: 0.7; marker-end: url(#tip) }
polyline { fill: none; stroke-width: 2; stroke-linejoin: round }
</style>
<marker id='tip' markerWidth='8' markerHeight='6' refX='8' refY='3' orient='auto'><path d='M0 0L8 3L0 6' fill='#444'/></marker>
)";

Labels numbered(std::string_view what, std::span<const Vertex> numbers) {
  std::vector<std::string> names;
  for (const Vertex number : numbers) names.push_back(number < 0 ? std::string(no_label) : text(what, ' ', number + 1));
  return Labels(names);
}

void color_by_findings(ScatterStyle& style, const Report& report, Index rows) {
  if (std::ssize(report.annotations.pseudotime) == rows) {
    style.values = report.annotations.pseudotime;
    style.legend_title = "pseudotime";
  } else if (std::ssize(report.annotations.clusters) == rows) {
    style.labels = numbered("cluster", report.annotations.clusters);
  } else if (std::ssize(report.piece_of_row) == rows) {
    style.labels = numbered("piece", report.piece_of_row);
  }
}

}  // namespace

std::vector<Panel> embedding_panels(ConstView embedding, const Dataset& samples, const Report& report,
                                    ScatterStyle style) {
  if (style.title.empty()) style.title = text(report.method, " of ", embedding.rows, " samples");
  if (style.labels.empty()) style.labels = samples.labels;
  if (style.labels.empty() && style.values.empty()) color_by_findings(style, report, embedding.rows);
  if (const auto shares = report.figures.find("variance_share"); shares != report.figures.end()) {
    style.plane.variance_shares = shares->second;
  }
  if (style.row_names.empty()) style.row_names = samples.row_names;
  std::vector<Panel> panels = {scatter_panel(embedding, style)};
  if (samples.image) {
    panels.push_back(thumbnail_panel(embedding, samples, "Images at their places", style.plane));
    panels.push_back(strip_panel(embedding.middle_cols(style.plane.across, 1), samples,
                                 text("Images in order along axis ", style.plane.across + 1)));
  }
  for (Panel& panel : spectrum_panels(report)) panels.push_back(std::move(panel));
  return panels;
}

std::string to_svg(const std::vector<Panel>& panels) {
  std::string body;
  svg::Point next{0, 0};
  svg::Point extent{0, 0};
  double row_bottom = 0;  // Of the row's first panel. Shorter ones stack beside it.
  for (const Panel& panel : panels) {
    if (next.x + panel.width > svg::page_width) next = {0, extent.y};
    if (next.x == 0) row_bottom = next.y + panel.height;
    body += text("<g transform='translate(", next.x, ' ', svg::rounded(next.y), ")'>\n", panel.svg, "</g>\n");
    extent = {std::max(extent.x, next.x + panel.width), std::max(extent.y, next.y + panel.height)};
    if (next.y + 2 * panel.height <= row_bottom) {
      next.y += panel.height;
    } else {
      next.x += panel.width;
    }
  }
  const std::string size = text(extent.x, ' ', std::ceil(extent.y));
  return text("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='", extent.x,
              "' height='", std::ceil(extent.y), "' viewBox='0 0 ", size, "'>\n", style_sheet,
              svg::rectangle({0, 0, extent.x, std::ceil(extent.y)}, "white"), body, "</svg>\n");
}

void save_picture(const std::filesystem::path& path, const std::vector<Panel>& panels) {
  write_file(path, to_svg(panels));
}

}  // namespace eigenweave::io
