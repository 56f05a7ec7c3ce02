#include <libdeflate.h>
#include <zip.h>
#include <zlib.h>

#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;
using namespace std::string_literals;

namespace {

const Rows two_by_three = {{1, 2, 3}, {4, 5, 6}};

std::string gzipped(std::string_view content) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  std::string packed(libdeflate_gzip_compress_bound(compressor, content.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor, content.data(), content.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

std::string npz(const std::map<std::string, std::string>& arrays, const std::string& extension = ".npy") {
  const Scratch scratch;
  zip_t* zip = zip_open((scratch / "a").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, array] : arrays) {
    zip_file_add(zip, (name + extension).c_str(), zip_source_buffer(zip, array.data(), array.size(), 0), 0);
  }
  zip_close(zip);
  return content_of(scratch / "a");
}

std::string integers(const std::vector<int>& values) {
  return npy("<i4", text('(', values.size(), ",)"), stored(values));
}

// MATLAB 5: each element is a type, a size and padded content.
std::string mat_element(int type, std::string content) {
  const std::string tag = stored<int>({type, static_cast<int>(content.size())});
  content.resize((content.size() + 7) / 8 * 8);
  return tag + content;
}

std::string mat_variable(const std::string& name, int kind, const std::vector<int>& shape, const std::string& parts) {
  return mat_element(
      14, mat_element(6, stored<int>({kind, 2})) + mat_element(5, stored(shape)) + mat_element(1, name) + parts);
}

// Without padding. Level 0 stores the bytes as they are.
std::string mat_compressed(const std::string& variable, int level, std::size_t missing_bytes = 0) {
  std::string packed(compressBound(variable.size()), '\0');
  uLong size = packed.size();
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(variable.data()),
            variable.size(), level);
  packed.resize(size - missing_bytes);
  return stored<int>({15, static_cast<int>(packed.size())}) + packed;
}

std::string mat_file(const std::string& variables) {
  std::string header = "MATLAB 5.0 MAT-file";
  header.resize(124, ' ');
  return header + "\0\1IM"s + variables;
}

}  // namespace

TEST_CASE(".npy is read in any type, byte order and storage order") {
  const std::string content = GENERATE(
      npy("<f8", "(2, 3)", stored<double>({1, 2, 3, 4, 5, 6})),
      npy(">f8", "(2L, 3L)", stored<double>({1, 2, 3, 4, 5, 6}, std::endian::big)),
      npy("<f4", "(2, 3)", stored<float>({1, 4, 2, 5, 3, 6}), true),
      npy("<f2", "(2, 3)", stored<std::uint16_t>({0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600})),
      npy(">i2", "(2, 1, 3)", stored<std::int16_t>({1, 2, 3, 4, 5, 6}, std::endian::big)),
      npy("<u8", "(2, 3)", stored<std::uint64_t>({1, 4, 2, 5, 3, 6}), true), npy("|u1", "(2, 3)", "\1\2\3\4\5\6"));
  CHECK(rows_of(read_text(content).data) == two_by_three);
  CHECK(rows_of(read_text(gzipped(content.substr(0, 9)) + gzipped(content.substr(9))).data) == two_by_three);
}

TEST_CASE("further axes of .npy are flattened as NumPy's reshape does, and make images") {
  const Dataset images = read_text(npy("|i1", "(1, 2, 3)", "\1\4\2\5\3\xff", true));
  CHECK(rows_of(images.data) == Rows{{1, 2, 3, 4, 5, -1}});
  CHECK(images.image == ImageShape{2, 3, 1});
}

TEST_CASE("a large .npy is used where it lies, and outlives its file") {
  const std::string content = npy("<f8", "(400, 500)", stored(std::vector<double>(200'000, 7)), true);
  const Dataset large = read_text(content);
  const ConstView view = large.data.dense<double>()->view;
  CHECK(view.row_stride == 1);
  CHECK(view(399, 499) == 7);
  CHECK(read_text(gzipped(content)).data.dense<double>()->view(399, 499) == 7);
}

TEST_CASE("IDX is read") {
  const Dataset images = read_text(gzipped("\0\0\x08\3"s + stored<int>({2, 1, 3}, std::endian::big) + "\1\2\3\4\5\6"));
  CHECK(rows_of(images.data) == two_by_three);
  CHECK(images.image == ImageShape{1, 3, 1});
}

TEST_CASE("Matrix Market is read in every real form") {
  const auto market = [](const std::string& rest) { return read_text("%%MatrixMarket matrix " + rest).data; };
  CHECK(rows_of(market("array real general\n% note\n2 3\n1\n4\n2\n5\n3\n6\n")) == two_by_three);
  CHECK(rows_of(market("array integer symmetric\n2 2\n1\n2\n3")) == Rows{{1, 2}, {2, 3}});
  CHECK(rows_of(market("array real skew-symmetric\n2 2\n5")) == Rows{{0, -5}, {5, 0}});
  CHECK(rows_of(market("coordinate pattern symmetric\r\n2 2 2\r\n1 1\r\n2 1\r\n")) == Rows{{1, 1}, {1, 0}});
  CHECK(market("coordinate real general\n9 900 1\n\n 2  3 1e-3\n").sparse()->entries() == 1);
}

TEST_CASE(".npz gives a named array, the only matrix, or a list") {
  const std::string matrix = npy("|u1", "(2, 3)", "\1\2\3\4\5\6");
  CHECK(rows_of(read_text(npz({{"X", matrix}, {"y", integers({1, 2})}})).data) == two_by_three);
  const std::string both = npz({{"A", npy("|u1", "(2, 2)", "abcd")}, {"B", matrix}});
  CHECK(rows_of(read_text(both, {.variable = "B"}).data) == two_by_three);
  CHECK_THROWS_WITH(read_text(both), mentions("--variable: 'A' (2 x 2), 'B' (2 x 3)"));
}

TEST_CASE("SciPy's sparse .npz is read by row, by column and by coordinates") {
  const auto sparse = [](const std::string& layout, std::map<std::string, std::string> arrays) {
    arrays.insert({{"format", npy("|S3", "()", layout)}, {"shape", integers({2, 3})}, {"data", integers({7, 8})}});
    return rows_of(read_text(npz(arrays)).data);
  };
  const Rows wanted = {{0, 0, 0}, {7, 0, 8}};
  CHECK(sparse("csr", {{"indptr", integers({0, 0, 2})}, {"indices", integers({0, 2})}}) == wanted);
  CHECK(sparse("csc", {{"indptr", integers({0, 1, 1, 2})}, {"indices", integers({1, 1})}}) == wanted);
  CHECK(sparse("coo", {{"row", integers({1, 1})}, {"col", integers({0, 2})}}) == wanted);
  CHECK_THROWS_WITH(sparse("csr", {{"indptr", integers({0, 0, 2})}, {"indices", integers({0, 3})}}),
                    mentions("damaged"));
}

TEST_CASE("MATLAB stacks count their samples last, and sparse matrices stay sparse") {
  const std::string stack = mat_variable("Y", 9, {2, 2, 2}, mat_element(2, "\1\3\2\4\5\7\6\x08"));
  const std::string sparse = mat_variable("S", 5, {2, 2},
                                          mat_element(5, stored<int>({1, 0})) + mat_element(5, stored<int>({0, 1, 2})) +
                                              mat_element(9, stored<double>({7, 8})));
  const std::string file = mat_file(stack + sparse);
  const Dataset images = read_text(file, {.variable = "Y"});
  CHECK(rows_of(images.data) == Rows{{1, 2, 3, 4}, {5, 6, 7, 8}});
  CHECK(images.image == ImageShape{2, 2, 1});
  CHECK(rows_of(read_text(file, {.variable = "S"}).data) == Rows{{0, 8}, {7, 0}});
  CHECK_THROWS_WITH(read_text(file), mentions("'Y' (2 x 2 x 2), 'S' (2 x 2)"));
}

TEST_CASE("MATLAB's objects, and the nameless bytes behind them, are passed over") {
  const std::string object =
      mat_element(14, mat_element(6, stored<int>({17, 0})) + mat_element(1, "note") + mat_element(1, "MCOS") +
                          mat_element(1, "string") + mat_variable("", 13, {2, 1}, mat_element(6, stored<int>({1, 2}))));
  const std::string bytes = mat_variable("", 9, {1, 8}, mat_element(2, "abcdefgh"));
  const std::string matrix = mat_variable("X", 6, {2, 3}, mat_element(2, "\1\4\2\5\3\6"));
  CHECK(rows_of(read_text(mat_file(object + matrix + bytes)).data) == two_by_three);
  std::string packed = mat_file(mat_compressed(object, 6) + mat_compressed(matrix, 6));
  packed.replace(116, 8, stored<std::size_t>({packed.size()}));
  CHECK(rows_of(read_text(packed + mat_compressed(bytes, 6)).data) == two_by_three);
  CHECK_THROWS_WITH(read_text(mat_file(object + bytes)), mentions("no matrix"));
}

TEST_CASE("labels can be a variable beside the matrix") {
  const auto letters = [](const std::string& name, const std::vector<int>& shape, const std::string& content) {
    return mat_variable(name, 4, shape,
                        mat_element(4, stored(std::vector<std::uint16_t>(content.begin(), content.end()))));
  };
  const std::string matrix = mat_variable("X", 6, {2, 3}, mat_element(2, "\1\4\2\5\3\6"));
  const std::string content = GENERATE_COPY(
      npz({{"X", npy("|u1", "(2, 3)", "\1\2\3\4\5\6")}, {"y", integers({7, 12})}}),
      mat_file(matrix + mat_variable("y", 6, {2, 1}, mat_element(2, "\7\x0c"))),
      mat_file(matrix + letters("y", {2, 2}, "71 2")),
      mat_file(matrix + mat_variable("y", 1, {2, 1}, letters("", {1, 1}, "7") + letters("", {1, 2}, "12"))));
  const Dataset samples = read_text(content, {.table = {.label_column = "y"}});
  CHECK(rows_of(samples.data) == two_by_three);
  CHECK(label_names(samples.labels) == Names{"7", "12"});
}

TEST_CASE("a compressed MATLAB variable is tested against its checksum, if it has one") {
  const std::string vector = mat_variable("y", 9, {3, 1}, mat_element(2, "abc"));
  const std::string matrix = mat_variable("X", 6, {2, 3}, mat_element(2, "\1\4\2\5\3\6"));
  const Dataset both = read_text(mat_file(mat_compressed(vector, 6) + mat_compressed(matrix, 6)));
  CHECK(rows_of(both.data) == two_by_three);
  CHECK(both.data.dense<double>() != nullptr);
  CHECK(rows_of(read_text(mat_file(mat_compressed(matrix, 6, 4))).data) == two_by_three);
  std::string changed = mat_file(mat_compressed(matrix, 0));
  changed[changed.find("\1\4\2\5")] = '\7';
  CHECK_THROWS_WITH(read_text(changed), mentions("MATLAB"));
}

TEST_CASE("a long Matrix Market file keeps its order and its line numbers") {
  std::string lines;
  for (int row = 1; row <= 60'000; ++row)
    lines += text(row, ' ', 1 + row % 3, ' ', row, row % 100 == 0 ? "\n%\n" : "\n");
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n60000 3 ";
  const Dataset read = read_text(banner + "60000\n" + lines);
  CHECK(std::ranges::equal(read.data.sparse()->values, all_rows(60'000), [](double a, int b) { return a == b + 1; }));
  CHECK_THROWS_WITH(read_text(banner + "60001\n" + lines + "1 1 1x"), mentions("line 60603 has '1x'"));
}

TEST_CASE("a file that is unusable, or promises more than it holds, is refused") {
  const std::string market = "%%MatrixMarket matrix coordinate ";
  const std::string doubles = mat_element(9, stored<double>({1, 2, 3, 4}));
  const auto [content, message] = GENERATE_COPY(table<std::string, std::string>({
      {npy("<f8", "(100, 3)", std::string(800, '\0')), "cut short"},
      {npy("<f8", "(1099511627776, 1099511627776)", ""), "cut short"},
      {npy("<f8", "(0, 3)", ""), "no rows"},
      {npy("<c8", "(1, 1)", "12345678"), "complex"},
      {npy("|O", "(1,)", ""), "pickled"},
      {npy("<f8", "(-1, 3)", ""), "'shape'"},
      {"\0\0\x08\2\x7f\xff\xff\xff\x7f\xff\xff\xff"s, "cut short"},
      {gzipped("1,2\n3,4\n").substr(0, 15), "gzip"},
      {"PK\3\4 and no more", "zip"},
      {npz({{"xl/workbook", ""}}, ".xml"), "workbook"},
      {npz({{"1f2e/metadata", ""}}, ".yaml"), "qiime tools export"},
      {market + "complex general\n1 1 1\n1 1 1 1\n", "complex"},
      {market + "real general\n2 2 99999999999\n1 1 1\n", "cut short"},
      {market + "real symmetric\n2 2 2\n2 1 1\n1 2 1\n", "second triangle"},
      {market + "real general\n2 2 1\n3 1 1\n", "line 3 has '3' as a row"},
      {market + "real general\n2 2 1\n1 1 1\n2 2 1\n", "promises 1 entries and holds 2"},
      {mat_file(mat_variable("X", 6, {100'000, 100'000}, doubles)), "promises more"},
      {mat_file(mat_variable("X", 6, {2, 2}, doubles)).substr(0, 200), "MATLAB"},
      {mat_file(mat_variable("X", 6, {3, 2}, doubles) + mat_variable("Y", 6, {4, 1}, doubles)), "cut short"},
      {mat_file(mat_variable("X", 6, {3, 1}, doubles)), "more values than its shape"},
  }));
  CAPTURE(content);
  CHECK_THROWS_WITH(read_text(content), mentions(message));
}

TEST_CASE("reading keeps to the memory limit, and refuses options that do not apply") {
  const Scratch scratch;
  const auto file = scratch.write("a.mtx", "%%MatrixMarket matrix coordinate real general\n2000000000 2 1\n1 1 1\n");
  CHECK_THROWS_AS(read(file, {}, {.memory_limit = 1'000'000}), TooLarge);
  CHECK_THROWS_WITH(read(file, {.variable = "X"}), mentions("--variable"));
  CHECK_THROWS_WITH(read(file, {.table = {.header = true}}), mentions("--header"));
  CHECK_THROWS_WITH(read_text("1,2\n", {.images = {.grey = true}}), mentions("--grey"));
  CHECK_THROWS_WITH(read(scratch / "absent.csv"), mentions("absent.csv: cannot be read"));
}
