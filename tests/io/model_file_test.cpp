#include <libdeflate.h>

#include <eigenweave/io/model_file.hpp>

#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;

namespace {

std::string small_archive_file() {
  Array<float> matrix(2, 3, 0);
  matrix(0, 2) = 7;
  Archive archive;
  archive.put("words", std::string("R\xe9gion\0!", 8));
  archive.put_data("strided", Data(matrix).transposed());
  archive.put_list("odd", std::vector<Vertex>{1, 2, 3});
  archive.put_list("large", std::vector<Index>{Index{1} << 40U});
  archive.put_list("empty", std::vector<double>());
  const Scratch scratch;
  write_archive(scratch / "a", archive);
  return content_of(scratch / "a");
}

Archive archive_from(const std::string& content) { return read_archive(Scratch().write("a", content)); }

}  // namespace

TEST_CASE("a model file gives back every kind of entry") {
  const Archive archive = archive_from(small_archive_file());
  CHECK(archive.text("words") == std::string("R\xe9gion\0!", 8));
  CHECK(rows_of(archive.matrix<float>("strided")) == Rows{{0, 0}, {0, 0}, {7, 0}});
  CHECK(archive.list<Vertex>("odd") == std::vector<Vertex>{1, 2, 3});
  CHECK(archive.list<Index>("large").at(0) == Index{1} << 40U);
  CHECK(archive.list<double>("empty").empty());
}

TEST_CASE("a model file is refused if it is cut or changed anywhere") {
  const std::string whole = small_archive_file();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    CHECK_THROWS_AS(archive_from(changed), InvalidInput);
    CHECK_THROWS_AS(archive_from(whole.substr(0, at)), InvalidInput);
  }
}

TEST_CASE("a model file of a later version says so") {
  const std::string body = small_archive_file().substr(0, 8) + stored<std::uint64_t>({3});
  const std::string file = body + stored<std::uint64_t>({libdeflate_crc32(0, body.data(), body.size())});
  CHECK_THROWS_WITH(archive_from(file), mentions("format version 3"));
}
