#pragma once

#include <array>
#include <string>
#include <string_view>

#include "io/images/image.hpp"

// Pieces of SVG. Everything that a user wrote passes through `escaped`.

namespace eigenweave::io::svg {

inline constexpr double page_width = 1280;

struct Point {
  double x;
  double y;
};

struct Box {
  double left;
  double top;
  double width;
  double height;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
  Point center() const { return {left + width / 2, top + height / 2}; }
  bool overlaps(const Box& other) const {
    return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
  }
};

/// Red, green and blue from 0 to 255.
using Color = std::array<float, 3>;

/// Distinct colours for classes or curves.
Color class_color(Index number);
/// From dark violet at 0 to yellow at 1, evenly in lightness.
Color ramp_color(double share);
std::string css(const Color& color);

/// Valid UTF-8 that is text and never markup.
std::string escaped(std::string_view words);
/// Cut to `letters` with an ellipsis.
std::string shortened(std::string_view words, std::size_t letters);
/// To a tenth of a pixel.
double rounded(double coordinate);

/// `style` is a class of the page's style sheet.
std::string label(Point at, std::string_view words, std::string_view style = {});
std::string line(Point from, Point to, std::string_view style);
std::string rectangle(const Box& box, std::string_view fill);
std::string dot(Point at, double radius, const Color& color, std::string_view tooltip = {});
std::string raster(const Box& box, const Image& image, std::string_view tooltip = {});

}  // namespace eigenweave::io::svg
