#include "io/plot/svg.hpp"

#include <algorithm>
#include <cmath>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io::svg {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string encoded;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) encoded.push_back(i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=');
  }
  return encoded;
}

std::string place(const Box& box) {
  return text("x='", rounded(box.left), "' y='", rounded(box.top), "' width='", rounded(box.width), "' height='",
              rounded(box.height), '\'');
}

std::string close(std::string_view element, std::string_view tooltip) {
  return tooltip.empty() ? "/>\n" : text("><title>", escaped(tooltip), "</title></", element, ">\n");
}

}  // namespace

std::string css(const Color& color) {
  return text("rgb(", std::lround(color[0]), ',', std::lround(color[1]), ',', std::lround(color[2]), ')');
}

std::string escaped(std::string_view words) {
  std::string safe;
  for (const char letter : valid_utf8(words)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += text("&#", static_cast<int>(letter), ';');
    } else {
      safe.push_back(static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
    }
    // U+FFFE and U+FFFF are valid UTF-8 but not XML; U+FFFD replaces them.
    if (safe.ends_with("\xef\xbf\xbe") || safe.ends_with("\xef\xbf\xbf")) safe.back() = '\xbd';
  }
  return safe;
}

std::string shortened(std::string_view words, std::size_t letters) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool starts_letter = (static_cast<unsigned char>(words[at]) & 0xc0U) != 0x80U;
    if (starts_letter && letters-- == 0) return text(words.substr(0, at), "\u2026");
  }
  return std::string(words);
}

double rounded(double coordinate) { return std::round(10 * coordinate) / 10; }

std::string label(Point at, std::string_view words, std::string_view style) {
  return text("<text transform='translate(", rounded(at.x), ' ', rounded(at.y),
              style == "upright" ? ") rotate(-90" : "", ")' class='", style, "'>", escaped(words), "</text>\n");
}

std::string line(Point from, Point to, std::string_view style) {
  return text("<path class='", style, "' d='M", rounded(from.x), ' ', rounded(from.y), 'L', rounded(to.x), ' ',
              rounded(to.y), "'/>\n");
}

std::string rectangle(const Box& box, std::string_view fill) {
  return text("<rect ", place(box), " fill='", fill, "'/>\n");
}

std::string dot(Point at, double radius, const Color& color, std::string_view tooltip) {
  return text("<circle cx='", rounded(at.x), "' cy='", rounded(at.y), "' r='", rounded(radius), "' fill='", css(color),
              '\'', close("circle", tooltip));
}

std::string raster(const Box& box, const Image& image, std::string_view tooltip) {
  return text("<image ", place(box), " xlink:href='data:image/png;base64,", base64(encode_png(image)), '\'',
              close("image", tooltip));
}

}  // namespace eigenweave::io::svg
