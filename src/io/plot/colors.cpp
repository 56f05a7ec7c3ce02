#include <algorithm>
#include <cmath>
#include <vector>

#include "io/plot/svg.hpp"

namespace eigenweave::io::svg {
namespace {

constexpr std::size_t distinct_colors = 64;

// Ottosson's Oklab, in which distances are about as they look. The first entry is the lightness.
Color perceived(const Color& color) {
  const auto linear = [&](std::size_t channel) { return std::pow(color[channel] / 255, 2.2F); };
  const float l = std::cbrt(0.4122F * linear(0) + 0.5363F * linear(1) + 0.0514F * linear(2));
  const float m = std::cbrt(0.2119F * linear(0) + 0.6807F * linear(1) + 0.1074F * linear(2));
  const float s = std::cbrt(0.0883F * linear(0) + 0.2817F * linear(1) + 0.6300F * linear(2));
  return {0.2105F * l + 0.7936F * m - 0.0041F * s, 1.9780F * l - 2.4286F * m + 0.4506F * s,
          0.0259F * l + 0.7828F * m - 0.8087F * s};
}

// After ten chosen ones, each is the colour that lies farthest from all before it and still shows on white.
std::vector<Color> class_colors() {
  std::vector<Color> colors{{0, 114, 178},  {230, 159, 0}, {0, 158, 115},   {204, 51, 17}, {136, 86, 190},
                            {86, 180, 233}, {140, 86, 60}, {238, 119, 180}, {90, 90, 90},  {170, 185, 40}};
  std::vector<Color> candidates;
  std::vector<Color> looks;
  for (int code = 0; code < 512; ++code) {
    const auto level = [&](int shift) { return 36 * static_cast<float>(code >> shift & 7); };
    const Color color{level(0), level(3), level(6)};
    if (const Color look = perceived(color); look[0] > 0.36F && look[0] < 0.86F) {
      candidates.push_back(color);
      looks.push_back(look);
    }
  }
  std::vector<float> gaps(candidates.size(), HUGE_VALF);
  for (std::size_t seen = 0; colors.size() < distinct_colors; ++seen) {
    if (seen == colors.size()) colors.push_back(candidates[std::ranges::max_element(gaps) - gaps.begin()]);
    const Color last = perceived(colors[seen]);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      gaps[i] = std::min(gaps[i], std::hypot(looks[i][0] - last[0], looks[i][1] - last[1], looks[i][2] - last[2]));
    }
  }
  return colors;
}

}  // namespace

Color class_color(Index number) {
  static const std::vector<Color> colors = class_colors();
  return colors[number % distinct_colors];
}

Color ramp_color(double share) {
  constexpr std::array<Color, 5> stops = {{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {240, 220, 37}}};
  const double position = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  const auto onward = static_cast<float>(position - static_cast<double>(below));
  Color color{};
  for (std::size_t i = 0; i < color.size(); ++i) color[i] = std::lerp(stops[below][i], stops[below + 1][i], onward);
  return color;
}

}  // namespace eigenweave::io::svg
