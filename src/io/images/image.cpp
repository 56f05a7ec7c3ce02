#include "io/images/image.hpp"

#include <algorithm>
#include <array>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// Resamples the middle axis of an outer x length x inner array.
std::vector<float> resample(std::span<const float> from, Index outer, Index length, Index inner, Index new_length) {
  std::vector<float> to(outer * new_length * inner);
  for (Index block = 0; block < outer; ++block) {
    for (Index cell = 0; cell < new_length; ++cell) {
      // In units of 1 / new_length of an old pixel, every boundary is a whole number.
      const Index begin = cell * length;
      const Index end = begin + length;
      for (Index old = begin / new_length; old * new_length < end; ++old) {
        const Index overlap = std::min(end, (old + 1) * new_length) - std::max(begin, old * new_length);
        const float share = static_cast<float>(overlap) / static_cast<float>(length);
        for (Index i = 0; i < inner; ++i) {
          to[(block * new_length + cell) * inner + i] += share * from[(block * length + old) * inner + i];
        }
      }
    }
  }
  return to;
}

using Decoder = Image (*)(std::string_view);

Decoder decoder_for(std::string_view content) {
  if (content.starts_with("\x89PNG")) return decode_png;
  if (content.starts_with("\xff\xd8")) return decode_jpeg;
  if (content.starts_with("II") || content.starts_with("MM")) return decode_tiff;
  if (content.starts_with("BM")) return decode_bmp;
  return content.starts_with('P') ? decode_pnm : nullptr;
}

}  // namespace

bool is_image_name(const std::filesystem::path& path) {
  constexpr std::array known = {".pgm", ".ppm", ".pnm", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp"};
  return std::find(known.begin(), known.end(), extension_of(path)) != known.end();
}

bool has_image_signature(std::string_view content) { return decoder_for(content) != nullptr; }

Image decode_image(std::string_view content) {
  if (!has_image_signature(content)) refuse("is not a PGM, PNG, JPEG, TIFF or BMP image; save it as PNG");
  return decoder_for(content)(content);
}

Image over_white(Image image) {
  if (image.shape.channels % 2 == 1) return image;
  const Index colours = --image.shape.channels;
  std::vector<float>& values = image.values;
  for (Index pixel = 0; pixel < image.shape.height * image.shape.width; ++pixel) {
    const float opacity = values[pixel * (colours + 1) + colours];
    for (Index i = 0; i < colours; ++i) {
      values[pixel * colours + i] = values[pixel * (colours + 1) + i] * (opacity / 255) + (255 - opacity);
    }
  }
  values.resize(image.shape.values());
  return image;
}

void check_image_shape(const ImageShape& shape) {
  constexpr Index most_pixels = Index{1} << 27U;
  if (shape.height < 1 || shape.width < 1 || shape.height > most_pixels / shape.width) {
    refuse("an image of ", shape.width, " x ", shape.height, " is not possible; it may have 1 to ", most_pixels,
           " pixels");
  }
}

Image with_channels(Image image, Index channels) {
  if (image.shape.channels == channels) return image;
  Image converted{{image.shape.height, image.shape.width, channels}};
  converted.values.resize(converted.shape.values());
  const std::vector<float>& from = image.values;
  for (std::size_t i = 0; i < converted.values.size(); ++i) {
    converted.values[i] =
        channels == 1 ? static_cast<float>(0.299 * from[3 * i] + 0.587 * from[3 * i + 1] + 0.114 * from[3 * i + 2])
                      : from[i / 3];
  }
  return converted;
}

Image resized(Image image, Index height, Index width) {
  ImageShape& shape = image.shape;
  if (height != shape.height)
    image.values = resample(image.values, 1, shape.height, shape.width * shape.channels, height);
  if (width != shape.width) image.values = resample(image.values, height, shape.width, shape.channels, width);
  shape = {height, width, shape.channels};
  return image;
}

}  // namespace eigenweave::io
