#include <array>
#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// jerror.h needs jpeglib.h before it.
#include <jerror.h>

#include <eigenweave/core/error.hpp>

#include "io/images/image.hpp"

namespace eigenweave::io {
namespace {

// libjpeg reports by longjmp. Functions that call setjmp hold nothing that needs a destructor.
class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    // A cut or corrupt file is only a warning to libjpeg, which would fill the rest with grey. Three other warnings are
    // for quirks of cameras, which leave the pixels whole.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      const int code = jpeg->err->msg_code;
      if (level < 0 && code != JWRN_NOT_SEQUENTIAL && code != JWRN_JFIF_MAJOR && code != JWRN_EXTRANEOUS_DATA)
        on_error(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  ImageShape start(std::string_view content) {
    if (setjmp(escape_) != 0) fail();
    jpeg_create_decompress(&jpeg_);
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(content.data()), content.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
    if (jpeg_.out_color_space == JCS_UNKNOWN)
      refuse("is a JPEG image of ", jpeg_.num_components, " channels; save it as PNG");
    return {jpeg_.image_height, jpeg_.image_width, jpeg_.num_components};
  }

  Index orientation() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (block.starts_with(exif_mark)) return exif_orientation(block);
    }
    return 1;
  }

  /// Adobe's programs store each ink as the light that it leaves.
  bool inverts_inks() const { return jpeg_.saw_Adobe_marker != 0; }

  void read_line(JSAMPROW line) {
    if (setjmp(escape_) != 0) fail();
    if (jpeg_.output_scanline == 0) jpeg_start_decompress(&jpeg_);
    jpeg_read_scanlines(&jpeg_, &line, 1);
  }

 private:
  [[noreturn]] static void on_error(j_common_ptr jpeg) {
    auto* reader = static_cast<JpegReader*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, reader->problem_.data());
    std::longjmp(reader->escape_, 1);
  }
  [[noreturn]] void fail() const { refuse("is a JPEG image that cannot be read: ", problem_.data()); }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> problem_{};
};

Image from_inks(const Image& inks, bool inverted) {
  Image image{{inks.shape.height, inks.shape.width, 3}};
  const auto light = [&](std::size_t at) { return inverted ? inks.values[at] : 255 - inks.values[at]; };
  for (std::size_t at = 0; at < inks.values.size(); at += 4) {
    for (std::size_t i = 0; i < 3; ++i) image.values.push_back(light(at + i) * light(at + 3) / 255);
  }
  return image;
}

}  // namespace

Image decode_jpeg(std::string_view content) {
  JpegReader reader;
  Image image{reader.start(content)};
  check_image_shape(image.shape);
  std::vector<JSAMPLE> line(image.shape.width * image.shape.channels);
  for (Index y = 0; y < image.shape.height; ++y) {
    reader.read_line(line.data());
    image.values.insert(image.values.end(), line.begin(), line.end());
  }
  if (image.shape.channels == 4) image = from_inks(image, reader.inverts_inks());
  return upright(std::move(image), reader.orientation());
}

}  // namespace eigenweave::io
