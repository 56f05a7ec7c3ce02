#include <algorithm>
#include <cmath>

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/plot.hpp>

#include "io/plot/chart.hpp"
#include "io/plot/loadings.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

using namespace svg;

constexpr Index most_named = 60;
constexpr Index most_dots = 5000;
constexpr double legend_step = 19;

// Numbers by their value, and then other names as a person sorts them.
bool is_listed_before(const std::string& a, const std::string& b) {
  const auto value_of = [](const std::string& name) {
    const double value = parse_plain_number(name).value_or(HUGE_VAL);
    return std::isnan(value) ? HUGE_VAL : value;
  };
  return value_of(a) != value_of(b) ? value_of(a) < value_of(b)
                                    : naturally_before(lower_case(a) + a, lower_case(b) + b);
}

class Palette {
 public:
  explicit Palette(const ScatterStyle& style) : style_(&style), order_(all_rows(style.labels.classes())) {
    for (const double value : style.values) range_.include(value);
    range_.pad(0);
    const std::vector<std::string>& names = style.labels.names();
    std::ranges::sort(order_, [&](Vertex a, Vertex b) { return is_listed_before(names[a], names[b]); });
    places_ = inverse_of(order_);
  }

  bool has_legend() const { return !style_->values.empty() || !style_->labels.empty(); }

  Color color_of(Index row) const {
    if (!style_->values.empty() && !std::isfinite(style_->values[row])) return {200, 200, 200};
    if (!style_->values.empty()) return ramp_color(range_.share_of(style_->values[row]));
    return class_color(style_->labels.empty() ? 0 : places_[style_->labels.class_of_row()[row]]);
  }

  std::string legend(const Box& area) const {
    Point at{area.right() + 16, area.top + 10};
    std::string out = label(at, shortened(style_->legend_title, 16), "strong");
    if (!style_->legend_title.empty()) at.y += legend_step;
    return out + (style_->values.empty() ? class_list(at, area.bottom()) : color_bar(at));
  }

 private:
  std::string class_list(Point at, double bottom) const {
    const Labels& labels = style_->labels;
    std::string out;
    const double step = std::clamp((bottom - at.y) / static_cast<double>(labels.classes()), 12.0, legend_step);
    for (Index i = 0; i < labels.classes(); ++i, at.y += step) {
      if (at.y > bottom) return out + label(at, text("and ", labels.classes() - i, " more"));
      out += legend_entry(at, class_color(i), labels.names()[order_[i]]);
    }
    return out;
  }

  std::string color_bar(Point at) const {
    constexpr int steps = 50;
    constexpr double step = 4;
    std::string out;
    for (int i = 0; i < steps; ++i) {
      out += rectangle({at.x, at.y + step * i, 14, step + 1}, css(ramp_color(1 - i / (steps - 1.0))));
    }
    return out + label({at.x + 20, at.y + 9}, text(range_.high)) +
           label({at.x + 20, at.y + step * steps}, text(range_.low));
  }

  const ScatterStyle* style_;
  Scale range_;
  std::vector<Vertex> order_;   // Of the classes in the legend.
  std::vector<Vertex> places_;  // Of each class in that order.
};

std::string dots(const EmbeddingChart& chart, Index rows, const Palette& palette, const ScatterStyle& style) {
  const double radius = std::clamp(90 / std::sqrt(static_cast<double>(rows)), 1.8, 4.5);
  std::string out = "<g fill-opacity='0.8'>\n";
  for (Index row = 0; row < rows; ++row) {
    out += dot(chart.place(row), radius, palette.color_of(row), style.row_names.empty() ? "" : style.row_names[row]);
  }
  return out + "</g>\n";
}

// Each pixel takes the mean colour of the points on it, so that no class hides another by coming later.
std::string dot_raster(const EmbeddingChart& chart, Index rows, const Palette& palette) {
  constexpr double sharpness = 2;
  const Box& area = chart.area();
  Image image{{std::lround(sharpness * area.height), std::lround(sharpness * area.width), 3}};
  image.values.assign(image.shape.values(), 0);
  Array<float> points(image.shape.height, image.shape.width, 0);
  const Index size = std::clamp(std::lround(500 / std::sqrt(static_cast<double>(rows))), 2L, 5L);
  const auto corner = [&](double offset, Index length) {
    return std::clamp<Index>(std::lround(sharpness * offset) - size / 2, 0, length - size);
  };
  for (Index row = 0; row < rows; ++row) {
    const Point at = chart.place(row);
    const Index first =
        corner(at.y - area.top, points.rows()) * points.cols() + corner(at.x - area.left, points.cols());
    const Color color = palette.color_of(row);
    for (Index i = 0; i < size * size; ++i) {
      const Index pixel = first + i / size * points.cols() + i % size;
      ++points.values()[pixel];
      for (Index channel = 0; channel < 3; ++channel) image.values[3 * pixel + channel] += color[channel];
    }
  }
  constexpr float paper = 0.3F;  // The weight of white, against one for each point.
  for (Index i = 0; i < image.shape.values(); ++i) {
    image.values[i] = (image.values[i] + paper * 255) / (points.values()[i / 3] + paper);
  }
  return raster(area, image);
}

std::string row_names(const EmbeddingChart& chart, const std::vector<std::string>& names) {
  std::vector<Point> points;
  for (Index row = 0; row < std::ssize(names); ++row) points.push_back(chart.place(row));
  return names_beside(points, names, chart.area());
}

}  // namespace

Panel scatter_panel(ConstView embedding, const ScatterStyle& style) {
  const Index rows = embedding.rows;
  check_one_a_row(style.labels.rows(), rows, "labels");
  check_one_a_row(std::ssize(style.values), rows, "values");
  check_one_a_row(std::ssize(style.row_names), rows, "names");
  const Palette palette(style);
  const EmbeddingChart chart(embedding, style.plane, palette.has_legend() ? 130 : 0, 16);
  std::string out = rows > most_dots ? dot_raster(chart, rows, palette) + chart.frame(style.title)
                                     : chart.frame(style.title) + dots(chart, rows, palette, style);
  if (rows <= most_named) out += row_names(chart, style.row_names);
  out += biplot_arrows(style.arrows, style.plane, chart.chart());
  if (palette.has_legend()) out += palette.legend(chart.area());
  return {EmbeddingChart::width, EmbeddingChart::height, out};
}

}  // namespace eigenweave::io
