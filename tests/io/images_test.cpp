#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
#include <tiffio.h>
#include <zlib.h>

#include "io/files.hpp"
#include "io/images/image.hpp"

using namespace eigenweave;
using namespace eigenweave::io;
using namespace std::string_literals;

namespace {

std::string flat_jpeg(JSAMPLE level, bool inks = false, int height = 16) {
  constexpr int side = 16;
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  std::vector<unsigned char> room(4096);
  unsigned char* start = room.data();
  unsigned long size = room.size();
  jpeg_mem_dest(&jpeg, &start, &size);
  jpeg.image_width = side;
  jpeg.image_height = height;
  jpeg.input_components = inks ? 4 : 1;
  jpeg.in_color_space = inks ? JCS_CMYK : JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<JSAMPLE> line(4 * side, level);
  for (JSAMPROW row = line.data(); jpeg.next_scanline < jpeg.image_height;) jpeg_write_scanlines(&jpeg, &row, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {start, start + size};
}

std::string tiff_of(const std::map<std::uint32_t, int>& tags, std::string samples, int pages = 1) {
  const Scratch scratch;
  TIFF* tiff = TIFFOpen((scratch / "a").c_str(), "w");
  for (int page = 0; page < pages; ++page) {
    for (const auto& [tag, value] : tags) TIFFSetField(tiff, tag, value);
    (tags.contains(TIFFTAG_TILEWIDTH) ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, 0, samples.data(),
                                                                                      std::ssize(samples));
    TIFFWriteDirectory(tiff);
  }
  TIFFClose(tiff);
  return content_of(scratch / "a");
}

std::string bmp_of(int width, int height, int depth, const std::string& palette, const std::string& lines) {
  const int colours = static_cast<int>(palette.size()) / 4;
  return "BM" + stored<int>({0, 0, 54 + 4 * colours, 40, width, height, 1 + (depth << 16), 0, 0, 0, 0, colours, 0}) +
         palette + lines;
}

std::string png_chunk(const std::string& name, const std::string& content) {
  const std::string body = name + content;
  const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size()));
  const auto word = [](std::size_t value) {
    return stored<std::uint32_t>({static_cast<std::uint32_t>(value)}, std::endian::big);
  };
  return word(content.size()) + body + word(checksum);
}

std::string exif_of(int orientation) { return "II*\0\x08\0\0\0\1\0\x12\1\3\0"s + stored<int>({1, orientation, 0}); }

}  // namespace

TEST_CASE("each kind of image decodes to levels from 0 to 255") {
  const std::vector<float> levels = {0, 51, 255};
  CHECK(decode_image("P5\n# note\n3 1\n255\n\0\x33\xff"s).values == levels);
  CHECK(decode_image("P5 3 1 65535\n\0\0\x33\x33\xff\xff"s).values == levels);
  CHECK(decode_image("P2 3 1 5\n0 1\n5").values == levels);
  CHECK(decode_image("P3 1 1 5\n0 1 5").shape == ImageShape{1, 1, 3});
  CHECK(decode_image(encode_png({{1, 3, 1}, levels})).values == levels);
  CHECK(decode_image(encode_png({{1, 1, 3}, levels})).values == levels);
  CHECK(decode_image(flat_jpeg(100)).values == std::vector<float>(256, 100));
}

TEST_CASE("TIFF keeps its depth, in strips or tiles") {
  std::map<std::uint32_t, int> tags = {{TIFFTAG_IMAGEWIDTH, 2},
                                       {TIFFTAG_IMAGELENGTH, 1},
                                       {TIFFTAG_BITSPERSAMPLE, 16},
                                       {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                       {TIFFTAG_COMPRESSION, COMPRESSION_LZW}};
  const std::string samples = stored<std::uint16_t>({100, 65535});
  const std::vector<float> levels = {100 / 257.0F, 255};
  CHECK(decode_image(tiff_of(tags, samples)).values == levels);
  CHECK_THROWS_WITH(decode_image(tiff_of(tags, samples, 2)), mentions("several pages"));
  CHECK_THROWS_AS(decode_image(tiff_of(tags, samples.substr(0, 2))), InvalidInput);
  tags[TIFFTAG_PHOTOMETRIC] = PHOTOMETRIC_MINISWHITE;
  CHECK(decode_image(tiff_of(tags, samples)).values == std::vector<float>{255, 0});
  tags[TIFFTAG_PHOTOMETRIC] = PHOTOMETRIC_MINISBLACK;
  tags[TIFFTAG_TILEWIDTH] = tags[TIFFTAG_TILELENGTH] = 16;
  CHECK(decode_image(tiff_of(tags, samples + std::string(508, '\1'))).values == levels);
}

TEST_CASE("BMP is read from the bottom up, or as it says") {
  const std::string palette = "\7\7\7\0\x09\x09\x09\0"s;
  CHECK(decode_image(bmp_of(1, 2, 24, "", "\6\5\4\0\3\2\1\0"s)).values == std::vector<float>{1, 2, 3, 4, 5, 6});
  CHECK(decode_image(bmp_of(2, -2, 1, palette, "\x80\0\0\0\x40\0\0\0"s)).values == std::vector<float>{9, 7, 7, 9});
  CHECK_THROWS_WITH(decode_image(bmp_of(1, 1, 8, palette, "\2\0\0\0"s)), mentions("palette"));
  CHECK_THROWS_WITH(decode_image(bmp_of(9, 9, 24, "", "short")), mentions("cut short"));
}

TEST_CASE("a JPEG may be in inks, or have a camera's quirks") {
  CHECK(decode_image(flat_jpeg(51, true)).values == std::vector<float>(768, 51 * 51 / 255.0F));
  std::string quirky = flat_jpeg(100);
  quirky[quirky.find("JFIF") + 5] = 2;
  quirky[quirky.find("\xff\xda") + 8] = 0;
  quirky.insert(quirky.find("\xff\xdb"), "\0\0\0"s);
  CHECK(decode_image(quirky).values == std::vector<float>(256, 100));
}

TEST_CASE("an image is turned upright") {
  const std::vector<std::vector<float>> seen = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  const int orientation = GENERATE(1, 2, 3, 4, 5, 6, 7, 8);
  const std::string png = encode_png({{2, 3, 1}, seen[0]}).insert(33, png_chunk("eXIf", exif_of(orientation)));
  CHECK(decode_image(png).values == seen[orientation - 1]);
  const std::string jpeg = flat_jpeg(9, false, 8).insert(2, "\xff\xe1\0\x22"s + "Exif\0\0"s + exif_of(orientation));
  CHECK(decode_image(jpeg).shape.width == (orientation < 5 ? 16 : 8));
}

TEST_CASE("a PNG's colour tag does not change its transparent parts") {
  std::string packed(64, '\0');
  uLong size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, std::array<Bytef, 3>{0, 0, 102}.data(), 3);
  const std::string start = "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", "\0\0\0\1\0\0\0\1\x08\4\0\0\0"s);
  const std::string end = png_chunk("IDAT", packed.substr(0, size)) + png_chunk("IEND", "");
  CHECK(decode_image(start + png_chunk("sRGB", "\0"s) + end).values == std::vector<float>{153});
}

TEST_CASE("one image is a sample, and flattened rows can be images") {
  const Scratch scratch;
  const Dataset one = read(scratch.write("a.pgm", "P2 2#wide\n1 255 4 6"), {.images = {.resize = ImageShape{1, 1}}});
  CHECK(rows_of(one.data) == Rows{{5}});
  CHECK(one.row_names == Names{"a.pgm"});
  const std::string rows = "9,1,5,3\n2,8,6,4\n";
  CHECK(read_text(rows, {.images = {.shape = ImageShape{1, 4}}}).image == ImageShape{1, 4, 1});
  CHECK(rows_of(read_text(rows, {.images = {.resize = ImageShape{1, 2}, .shape = ImageShape{2, 2}}}).data) ==
        Rows{{7, 2}, {4, 6}});
  CHECK_THROWS_WITH(read_text(rows, {.images = {.shape = ImageShape{3, 1}}}), mentions("needs 3"));
}

TEST_CASE("a cut image is refused, not padded") {
  for (const std::string& whole :
       {"P5 4 4 255\n0123456789abcdef"s, encode_png({{9, 9, 1}, std::vector<float>(81)}), flat_jpeg(7)}) {
    CHECK_THROWS_AS(decode_image(whole.substr(0, whole.size() - (whole[1] == 'P' ? 22 : 4))), InvalidInput);
  }
  CHECK_THROWS_WITH(decode_image("P5 2000000000 2000000000 255\n"), mentions("not possible"));
}

TEST_CASE("resizing averages over areas") {
  const Image image{{2, 3, 1}, {0, 30, 60, 6, 36, 66}};
  CHECK_THAT(resized(image, 1, 2).values, Catch::Matchers::Approx(std::vector<float>{13, 53}));
  CHECK(resized({{1, 1, 3}, {1, 2, 3}}, 1, 2).values == std::vector<float>{1, 2, 3, 1, 2, 3});
}

TEST_CASE("a folder is read in natural order, with sub-folders as labels") {
  const Scratch scratch;
  scratch.write("s10/a.pgm", "P2 1 1 255 4");
  scratch.write("s2/face 10.PGM", "P2 1 1 255 3");
  scratch.write("s2/Face 9.png", encode_png({{1, 1, 1}, {2}}));
  scratch.write("s2/._face 1.png", "not an image");
  scratch.write("Thumbs.db", "not an image");
  const Dataset images = read(scratch.folder());
  CHECK(rows_of(images.data) == Rows{{2}, {3}, {4}});
  CHECK(images.row_names == Names{"s2/Face 9.png", "s2/face 10.PGM", "s10/a.pgm"});
  CHECK(label_names(images.labels) == Names{"s2", "s2", "s10"});
  CHECK_THAT(images.notes.at(0), mentions("Thumbs.db"));
}

TEST_CASE("unlike images are refused until an option makes them alike") {
  const Scratch scratch;
  CHECK_THROWS_WITH(read(scratch.folder()), mentions("no PGM, PNG"));
  scratch.write("1.pgm", "P2 1 1 255 4");
  scratch.write("2.ppm", "P3 2 1 255 10 10 10 20 20 20");
  CHECK_THROWS_WITH(read(scratch.folder()), mentions("--grey"));
  CHECK_THROWS_WITH(read(scratch.folder(), {.images = {.grey = true}}), mentions("--resize"));
  CHECK(rows_of(read(scratch.folder(), {.images = {true, ImageShape{1, 1}}}).data) == Rows{{4}, {15}});
}
