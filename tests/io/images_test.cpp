#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "io/files.hpp"
#include "io/image.hpp"

using namespace eigenweave;
using namespace eigenweave::io;
using namespace std::string_literals;

namespace {

std::string flat_jpeg(JSAMPLE level) {
  constexpr int side = 16;
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  std::vector<unsigned char> room(4096);
  unsigned char* start = room.data();
  unsigned long size = room.size();
  jpeg_mem_dest(&jpeg, &start, &size);
  jpeg.image_width = jpeg.image_height = side;
  jpeg.input_components = 1;
  jpeg.in_color_space = JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<JSAMPLE> line(side, level);
  for (JSAMPROW row = line.data(); jpeg.next_scanline < side;) jpeg_write_scanlines(&jpeg, &row, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {start, start + size};
}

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
  CHECK_THROWS_WITH(read(scratch.folder()), mentions("no PGM, PNG or JPEG"));
  scratch.write("1.pgm", "P2 1 1 255 4");
  scratch.write("2.ppm", "P3 2 1 255 10 10 10 20 20 20");
  CHECK_THROWS_WITH(read(scratch.folder()), mentions("--grey"));
  CHECK_THROWS_WITH(read(scratch.folder(), {.images = {.grey = true}}), mentions("--resize"));
  CHECK(rows_of(read(scratch.folder(), {.images = {true, ImageShape{1, 1}}}).data) == Rows{{4}, {15}});
}
