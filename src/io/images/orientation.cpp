#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>

#include "io/images/image.hpp"

namespace eigenweave::io {

Index exif_orientation(std::string_view block) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                              static_cast<unsigned>(block.size())),
      &exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < sizeof(ExifShort)) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

Image upright(Image stored, Index orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const auto [height, width, channels] = stored.shape;
  const bool swaps_axes = orientation >= 5;
  const bool reverses_lines = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool reverses_pixels = orientation == 2 || orientation == 3 || orientation >= 7;
  Image image{swaps_axes ? ImageShape{width, height, channels} : stored.shape,
              std::vector<float>(stored.values.size())};
  for (Index y = 0; y < height; ++y) {
    const Index line = reverses_lines ? height - 1 - y : y;
    for (Index x = 0; x < width; ++x) {
      const Index pixel = reverses_pixels ? width - 1 - x : x;
      std::copy_n(&stored.values[(y * width + x) * channels], channels,
                  &image.values[(swaps_axes ? pixel * height + line : line * width + pixel) * channels]);
    }
  }
  return image;
}

}  // namespace eigenweave::io
