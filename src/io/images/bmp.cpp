#include <bit>
#include <cstdint>

#include "io/bytes.hpp"
#include "io/images/image.hpp"

namespace eigenweave::io {
namespace {

constexpr Index file_header_size = 14;
constexpr Index least_header_size = 40;

// A channel's bits within a pixel of 16, 24 or 32.
struct Mask {
  std::uint32_t bits = 0;

  float level(std::uint32_t pixel) const {
    const int shift = std::countr_zero(bits) % 32;
    return bits == 0 ? 0 : static_cast<float>(255.0 * ((pixel & bits) >> shift) / (bits >> shift));
  }
};

class Bitmap {
 public:
  explicit Bitmap(std::string_view content) : content_(content) {}

  template <class T>
  T field(Index offset) const {
    return load<T>(part(offset, sizeof(T), "the header").data());
  }

  std::string_view part(Index offset, Index size, std::string_view what) const {
    return Bytes{content_}.take(static_cast<double>(offset + size), what).view.substr(offset);
  }

 private:
  std::string_view content_;
};

// Red, green, blue, and opacity if there is any.
std::vector<Mask> masks_of(const Bitmap& file, Index header_size, Index depth, bool stated) {
  if (!stated)
    return depth == 16 ? std::vector<Mask>{{0x7c00}, {0x3e0}, {0x1f}} : std::vector<Mask>{{0xff0000}, {0xff00}, {0xff}};
  std::vector<Mask> masks;
  for (Index i = 0; i < (header_size >= least_header_size + 16 ? 4 : 3); ++i) {
    masks.push_back({file.field<std::uint32_t>(file_header_size + least_header_size + 4 * i)});
  }
  if (masks.size() == 4 && masks.back().bits == 0) masks.pop_back();
  return masks;
}

// Blue, green, red and a spare byte for each colour.
std::string_view palette_of(const Bitmap& file, Index header_size, Index depth) {
  const Index stated = file.field<std::uint32_t>(46);
  return file.part(file_header_size + header_size, 4 * (stated != 0 ? stated : Index{1} << depth), "the palette");
}

bool is_grey(std::string_view palette) {
  for (std::size_t at = 0; at < palette.size(); at += 4) {
    if (palette[at] != palette[at + 1] || palette[at] != palette[at + 2]) return false;
  }
  return true;
}

std::uint32_t pixel_at(std::string_view line, Index x, Index depth) {
  std::uint32_t pixel = 0;
  std::memcpy(&pixel, &line[x * depth / 8], std::max<Index>(depth / 8, 1));
  return depth >= 8 ? pixel : (pixel >> (8 - depth - x * depth % 8)) & ((1U << depth) - 1);
}

}  // namespace

Image decode_bmp(std::string_view content) {
  const Bitmap file(content);
  const Index header_size = file.field<std::uint32_t>(file_header_size);
  const Index width = file.field<std::int32_t>(18);
  const Index upward_height = file.field<std::int32_t>(22);
  const Index depth = file.field<std::uint16_t>(28);
  const Index compression = file.field<std::uint32_t>(30);
  const bool has_masks = compression == 3;
  const bool known_depth = depth == 24 || (depth <= 32 && std::has_single_bit(static_cast<unsigned>(depth)));
  if (header_size < least_header_size || !known_depth || (compression != 0 && !has_masks)) {
    refuse("is a compressed or unusual kind of BMP image; save it as PNG");
  }
  Image image{{std::abs(upward_height), width}};
  check_image_shape(image.shape);
  const Index stride = 4 * groups_of(32, width * depth);
  const std::string_view lines = file.part(file.field<std::uint32_t>(10), stride * image.shape.height, "its pixels");
  const std::string_view palette = depth <= 8 ? palette_of(file, header_size, depth) : "";
  const std::vector<Mask> masks = depth <= 8 ? std::vector<Mask>() : masks_of(file, header_size, depth, has_masks);
  image.shape.channels = depth > 8 ? std::ssize(masks) : (is_grey(palette) ? 1 : 3);
  image.values.reserve(image.shape.values());
  for (Index y = 0; y < image.shape.height; ++y) {
    const std::string_view line = lines.substr(stride * (upward_height > 0 ? upward_height - 1 - y : y));
    for (Index x = 0; x < width; ++x) {
      const std::size_t pixel = pixel_at(line, x, depth);
      for (const Mask& mask : masks) image.values.push_back(mask.level(static_cast<std::uint32_t>(pixel)));
      if (depth > 8) continue;
      if (4 * pixel >= palette.size()) refuse("is a damaged BMP image: a pixel's colour is not in its palette");
      for (Index i = 0; i < image.shape.channels; ++i)
        image.values.push_back(load<std::uint8_t>(&palette[4 * pixel + 2 - i]));
    }
  }
  return over_white(std::move(image));
}

}  // namespace eigenweave::io
