#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/plot/chart.hpp"

namespace eigenweave::io::svg {
namespace {

constexpr double nearest_gap = 6;
constexpr double line_height = 11;

// Rings of ever more distant places, each with the box's near side towards the point. Returns the gap too.
std::pair<Box, double> free_place(Point at, double width, const Box& area, const std::vector<Box>& taken) {
  for (int ring = 0; ring < 60; ++ring) {
    const double gap = nearest_gap + 7 * ring;
    for (const int twelfths : {0, 6, 1, 5, 7, 11, 3, 9, 2, 4, 8, 10}) {
      const Point way{std::cos(twelfths * std::numbers::pi / 6), std::sin(twelfths * std::numbers::pi / 6)};
      const Box box{at.x + gap * way.x + (std::clamp(3 * way.x, -1.0, 1.0) - 1) * width / 2,
                    at.y + gap * way.y + (way.y - 1) * line_height / 2, width, line_height};
      const bool inside = box.left > area.left && box.right() < area.right() + 12 && box.top > area.top - 6 &&
                          box.bottom() < area.bottom();
      if (inside && std::ranges::none_of(taken, [&](const Box& other) { return box.overlaps(other); }))
        return {box, gap};
    }
  }
  return {{at.x + nearest_gap, at.y - line_height / 2, width, line_height}, nearest_gap};
}

}  // namespace

std::string names_beside(std::span<const Point> points, std::span<const std::string> names, const Box& area) {
  std::vector<Box> taken;
  for (const Point& at : points) taken.push_back({at.x - 3, at.y - 3, 6, 6});
  std::string out;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = shortened(names[i], 24);
    const Point at = points[i];
    const auto [box, gap] = free_place(at, 2 + 6 * static_cast<double>(name.size()), area, taken);
    taken.push_back(box);
    if (gap > nearest_gap) {
      out += line(at, {std::clamp(at.x, box.left, box.right()), std::clamp(at.y, box.top, box.bottom())}, "leader");
    }
    const bool is_left = box.right() < at.x;
    out += label({is_left ? box.right() : box.left, box.bottom() - 2}, name, is_left ? "small end" : "small");
  }
  return out;
}

}  // namespace eigenweave::io::svg
