#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <eigenweave/io/dataset.hpp>

namespace eigenweave::io {

/// A grey or red-green-blue picture, with values from 0 to 255 whatever depth its file had.
struct Image {
  ImageShape shape = {};
  std::vector<float> values = {};
};

bool is_image_name(const std::filesystem::path& path);

/// Decodes PGM, PPM, PNG or JPEG, whichever the content is.
Image decode_image(std::string_view content);
Image decode_pnm(std::string_view content);
Image decode_png(std::string_view content);
Image decode_jpeg(std::string_view content);

std::string encode_png(const Image& image);

/// Refuses a shape that is empty or has more pixels than any photograph, before room is made for it.
void check_image_shape(const ImageShape& shape);

/// Grey from colour by luminance, and colour from grey by repetition.
Image with_channels(Image image, Index channels);

/// Each new pixel is the mean of the area that it covers.
Image resized(Image image, Index height, Index width);

}  // namespace eigenweave::io
