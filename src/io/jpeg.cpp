#include <array>
#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include <eigenweave/core/error.hpp>

#include "io/image.hpp"

namespace eigenweave::io {
namespace {

// libjpeg reports by longjmp. Functions that call setjmp hold nothing that needs a destructor.
class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    // A cut or corrupt file is only a warning to libjpeg, which would fill the rest with grey.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0) on_error(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  ImageShape start(std::string_view content) {
    if (setjmp(escape_) != 0) fail();
    jpeg_create_decompress(&jpeg_);
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(content.data()), content.size());
    jpeg_read_header(&jpeg_, TRUE);
    jpeg_.out_color_space = jpeg_.num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    return {jpeg_.image_height, jpeg_.image_width, jpeg_.num_components == 1 ? 1 : 3};
  }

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
  return image;
}

}  // namespace eigenweave::io
