#include <tiffio.h>

#include <cstdint>
#include <cstdio>

#include "io/images/image.hpp"
#include "io/raw_array.hpp"

namespace eigenweave::io {
namespace {

constexpr tmsize_t largest_block = tmsize_t{1} << 30U;

// libtiff over bytes in memory, with its errors kept for a message.
class TiffReader {
 public:
  explicit TiffReader(std::string_view content) : content_(content) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               &TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_error, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_block);
    const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffReader*>(self)->content_.size(); };
    const auto close = [](thandle_t /*self*/) { return 0; };
    tiff_.reset(TIFFClientOpenExt("image", "r", this, read, read, seek, close, size, nullptr, nullptr, options.get()));
    expect(tiff_ != nullptr);
  }

  TIFF* get() const { return tiff_.get(); }

  template <class T = std::uint16_t>
  Index tag(std::uint32_t name) const {
    T value = 0;
    TIFFGetFieldDefaulted(get(), name, &value);
    return value;
  }

  void expect(bool sound) const {
    if (!sound) refuse("is a TIFF image that cannot be read: ", problem_[0] != 0 ? problem_.data() : "it is damaged");
  }

 private:
  static tmsize_t read(thandle_t self, void* out, tmsize_t size) {
    TiffReader& reader = *static_cast<TiffReader*>(self);
    if (reader.place_ > reader.content_.size()) return 0;
    const std::size_t copied = reader.content_.copy(static_cast<char*>(out), size, reader.place_);
    reader.place_ += copied;
    return static_cast<tmsize_t>(copied);
  }

  static toff_t seek(thandle_t self, toff_t offset, int from) {
    TiffReader& reader = *static_cast<TiffReader*>(self);
    if (from != SEEK_CUR) reader.place_ = from == SEEK_END ? reader.content_.size() : 0;
    return reader.place_ += offset;
  }

  [[gnu::format(printf, 4, 0)]] static int on_error(TIFF* /*tiff*/, void* self, const char* /*part*/,
                                                    const char* format, va_list values) {
    auto* reader = static_cast<TiffReader*>(self);
    if (reader != nullptr) std::vsnprintf(reader->problem_.data(), reader->problem_.size(), format, values);
    return 1;  // Handled, so nothing is printed.
  }

  std::string_view content_;
  toff_t place_ = 0;
  std::array<char, 200> problem_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, &TIFFClose};
};

// Thumbnails and the levels of a pyramid are not pages.
void refuse_further_pages(const TiffReader& tiff) {
  while (TIFFReadDirectory(tiff.get()) != 0) {
    if (tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) % 2 != FILETYPE_REDUCEDIMAGE) {
      refuse("is a TIFF file of several pages; save each page as an image of its own, or the stack as .npy");
    }
  }
}

// Grey or colour samples at their full depth, which a microscope's 12 bits need.
std::vector<float> read_samples(const TiffReader& tiff, const ImageShape& shape) {
  const Index format = tiff.tag(TIFFTAG_SAMPLEFORMAT);
  const char whole = format == SAMPLEFORMAT_INT ? 'i' : 'u';
  const Element element{format == SAMPLEFORMAT_IEEEFP ? 'f' : whole, tiff.tag(TIFFTAG_BITSPERSAMPLE) / 8};
  const double divisor = element.kind == 'u' && element.size == 2 ? 257 : 1;
  const Index samples = tiff.tag(TIFFTAG_SAMPLESPERPIXEL);
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const ImageShape block{tiled ? tiff.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                               : std::min(tiff.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), shape.height),
                         tiled ? tiff.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : shape.width, samples};
  check_image_shape(block);
  tiff.expect(block.values() * element.size <= largest_block);
  Buffer<char> stored(block.values() * element.size);
  std::vector<float> values;
  for (Index top = 0, number = 0; top < shape.height; top += block.height) {
    const Index height = std::min(block.height, shape.height - top);
    const std::array count{height * block.width * samples};
    for (Index left = 0; left < shape.width; left += block.width) {
      const auto size = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
          tiff.get(), static_cast<std::uint32_t>(number++), stored.data(), std::ssize(stored));
      tiff.expect(size >= count[0] * element.size);
      const Buffer<double> levels =
          RawArray({{stored.data(), stored.size()}}, element, count, Order::last_axis_fastest).to_list<double>(Job());
      values.resize((top + height) * shape.width * shape.channels);
      for (Index y = 0; y < height; ++y) {
        for (Index x = 0; x < std::min(block.width, shape.width - left); ++x) {
          const double* pixel = &levels[(y * block.width + x) * samples];
          std::transform(pixel, pixel + shape.channels, &values[((top + y) * shape.width + left + x) * shape.channels],
                         [&](double level) { return static_cast<float>(level / divisor); });
        }
      }
    }
  }
  return values;
}

// Palettes, fax bits, YCbCr, CMYK and the rest, by libtiff's own conversion. It multiplies colours by their opacity.
Image read_converted(const TiffReader& tiff, const ImageShape& shape) {
  const auto stored_order = static_cast<int>(tiff.tag(TIFFTAG_ORIENTATION));
  Buffer<std::uint32_t> pixels(shape.height * shape.width);
  tiff.expect(TIFFReadRGBAImageOriented(tiff.get(), static_cast<std::uint32_t>(shape.width),
                                        static_cast<std::uint32_t>(shape.height), pixels.data(), stored_order, 1) != 0);
  Image image{shape};
  for (const std::uint32_t pixel : pixels) {
    for (Index i = 0; i < shape.channels; ++i) {
      image.values.push_back(static_cast<float>(((pixel >> (8 * i)) & 0xffU) + 255 - TIFFGetA(pixel)));
    }
  }
  return image;
}

Image read_page(const TiffReader& tiff) {
  const Index colours = tiff.tag(TIFFTAG_PHOTOMETRIC);
  ImageShape shape{tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH), tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                   colours <= PHOTOMETRIC_MINISBLACK ? 1 : 3};
  check_image_shape(shape);
  std::uint16_t extras = 0;
  const std::uint16_t* extra_kinds = nullptr;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &extra_kinds);
  const Index extra = extras > 0 ? extra_kinds[0] : EXTRASAMPLE_UNSPECIFIED;
  const Index samples = tiff.tag(TIFFTAG_SAMPLESPERPIXEL);
  const Index depth = tiff.tag(TIFFTAG_BITSPERSAMPLE);
  if (samples > shape.channels + 1 || (shape.channels == 1 && samples > 1 && extra == EXTRASAMPLE_UNSPECIFIED)) {
    refuse("is a TIFF image of ", samples, " channels; save it as grey or colour, or the images as .npy");
  }
  const bool plain = (colours == PHOTOMETRIC_MINISBLACK || colours == PHOTOMETRIC_RGB) && depth % 8 == 0 && depth <= 64;
  const bool interleaved = samples == 1 || tiff.tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  if (!plain || !interleaved || extra == EXTRASAMPLE_ASSOCALPHA) return read_converted(tiff, shape);
  if (extra == EXTRASAMPLE_UNASSALPHA) ++shape.channels;
  tiff.expect(samples >= shape.channels && tiff.tag(TIFFTAG_SAMPLEFORMAT) <= SAMPLEFORMAT_VOID);
  return over_white({shape, read_samples(tiff, shape)});
}

}  // namespace

Image decode_tiff(std::string_view content) {
  const TiffReader tiff(content);
  Image image = upright(read_page(tiff), tiff.tag(TIFFTAG_ORIENTATION));
  refuse_further_pages(tiff);
  return image;
}

}  // namespace eigenweave::io
