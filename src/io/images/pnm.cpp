#include <cstdint>

#include "io/bytes.hpp"
#include "io/images/image.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// Removes the next number, with the comments around it and the one space after it.
Index take_number(std::string_view& rest, Index least, Index most) {
  const auto skip_to = [&](std::size_t place) { rest.remove_prefix(std::min(place, rest.size())); };
  for (skip_to(rest.find_first_not_of(" \t\r\n")); rest.starts_with('#'); skip_to(rest.find_first_not_of(" \t\r\n"))) {
    skip_to(rest.find_first_of("\r\n"));
  }
  const std::string_view digits = rest.substr(0, rest.find_first_of(" \t\r\n#"));
  const auto number = parse_count(digits);
  if (!number || *number < least || *number > most) {
    refuse("is cut short or damaged: it has ", shown(digits), " where a number from ", least, " to ", most, " belongs");
  }
  skip_to(digits.size());
  if (rest.starts_with('#')) skip_to(rest.find_first_of("\r\n"));
  skip_to(1);
  return *number;
}

}  // namespace

Image decode_pnm(std::string_view content) {
  const std::string_view magic = content.substr(0, 2);
  const bool plain = magic == "P2" || magic == "P3";
  if (!plain && magic != "P5" && magic != "P6") refuse("is not a PGM or PPM image");
  Bytes rest{content.substr(2)};
  const Index width = take_number(rest.view, 1, INT32_MAX);
  const Index height = take_number(rest.view, 1, INT32_MAX);
  const Index white = take_number(rest.view, 1, UINT16_MAX);
  Image image{{height, width, magic == "P3" || magic == "P6" ? 3 : 1}};
  check_image_shape(image.shape);
  const bool wide = white > UINT8_MAX && !plain;
  const char* stored =
      Bytes(rest).take(static_cast<double>(image.shape.values() * (wide ? 2 : 1)), "its pixels").view.data();
  const auto level = [&](Index i) -> Index {
    if (plain) return take_number(rest.view, 0, white);
    return wide ? load<std::uint16_t>(stored + 2 * i, std::endian::big) : load<std::uint8_t>(stored + i);
  };
  image.values.resize(image.shape.values());
  for (Index i = 0; i < image.shape.values(); ++i) {
    image.values[i] = static_cast<float>(level(i) * UINT8_MAX) / static_cast<float>(white);
  }
  return image;
}

}  // namespace eigenweave::io
