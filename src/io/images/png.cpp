#include <png.h>

#include <cmath>
#include <csetjmp>

#include <eigenweave/core/array.hpp>

#include "io/bytes.hpp"
#include "io/images/image.hpp"

namespace eigenweave::io {
namespace {

// libpng's simplified reader would apply gamma to the stored values, so this uses the one that reports by longjmp.
// Functions that call setjmp hold nothing that needs a destructor.
class PngReader {
 public:
  explicit PngReader(std::string_view content) : rest_(content) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, [](png_structp png, png_bytep out, std::size_t size) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (size > rest.size()) png_error(png, "it is cut short");
      rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), size));
    });
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Asks for 16-bit grey or colour, and any opacity. libpng's own blending would depend on the colour tags.
  ImageShape start() {
    if (setjmp(png_jmpbuf(png_)) != 0) fail();
    png_read_info(png_, info_);
    png_set_expand_16(png_);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    return {png_get_image_height(png_, info_), png_get_image_width(png_, info_), png_get_channels(png_, info_)};
  }

  void read(View<char> lines) {
    if (setjmp(png_jmpbuf(png_)) != 0) fail();
    for (Index line = 0; line < passes_ * lines.rows; ++line) {
      png_read_row(png_, reinterpret_cast<png_bytep>(lines.row(line % lines.rows).data()), nullptr);
    }
  }

  Index orientation() const {
    png_bytep block = nullptr;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png_, info_, &size, &block) == 0) return 1;
    return exif_orientation(std::string(exif_mark).append(block, block + size));
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }
  [[noreturn]] void fail() const { refuse("is a damaged PNG image: ", problem_); }

  std::string_view rest_;
  std::string problem_;
  int passes_ = 1;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image decode_png(std::string_view content) {
  PngReader reader(content);
  Image image{reader.start()};
  const ImageShape& shape = image.shape;
  check_image_shape(shape);
  if (shape.height * shape.width / 8 > best_compression * std::ssize(content))
    refuse("is a PNG image that is cut short");
  Array<char> lines(shape.height, 2 * shape.width * shape.channels, 0);
  reader.read(lines);
  image.values.resize(shape.values());
  for (Index i = 0; i < shape.values(); ++i) {
    image.values[i] = static_cast<float>(load<std::uint16_t>(&lines.values()[2 * i], std::endian::big)) / 257;
  }
  return upright(over_white(std::move(image)), reader.orientation());
}

std::string encode_png(const Image& image) {
  std::vector<png_byte> levels;
  for (const float value : image.values)
    levels.push_back(static_cast<png_byte>(std::clamp(std::lround(value), 0L, 255L)));
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.shape.width);
  png.height = static_cast<png_uint_32>(image.shape.height);
  png.format = image.shape.channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string encoded(size, '\0');
  if (png_image_write_to_memory(&png, encoded.data(), &size, 0, levels.data(), 0, nullptr) == 0) {
    throw Error(text("cannot encode a picture: ", png.message));
  }
  encoded.resize(size);
  return encoded;
}

}  // namespace eigenweave::io
