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

bool has_image_signature(std::string_view content);

/// Decodes PGM, PPM, PNG, JPEG, TIFF or BMP, whichever the content is, and turns it upright.
Image decode_image(std::string_view content);
Image decode_pnm(std::string_view content);
Image decode_png(std::string_view content);
Image decode_jpeg(std::string_view content);
Image decode_tiff(std::string_view content);
Image decode_bmp(std::string_view content);

std::string encode_png(const Image& image);

/// Refuses a shape that is empty or has more pixels than any photograph, before room is made for it.
void check_image_shape(const ImageShape& shape);

/// What starts an EXIF block.
inline constexpr std::string_view exif_mark{"Exif\0\0", 6};

/// How a picture is stored, from 1 to 8 as EXIF and TIFF number the ways. It is 1, upright, if the block does not say.
Index exif_orientation(std::string_view block);
Image upright(Image stored, Index orientation);

/// Without its second or fourth channel, the opacity, if it has one: transparent parts count as white.
Image over_white(Image image);

/// Grey from colour by luminance, and colour from grey by repetition.
Image with_channels(Image image, Index channels);

/// Each new pixel is the mean of the area that it covers.
Image resized(Image image, Index height, Index width);

}  // namespace eigenweave::io
