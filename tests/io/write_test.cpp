#include <nlohmann/json.hpp>

#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>

#include "io/files.hpp"

using namespace eigenweave;
using namespace eigenweave::io;
namespace fs = std::filesystem;

TEST_CASE("every format gives back the same bits") {
  const Scratch scratch;
  Array<double> values(5000, 3);
  for (Index i = 0; i < 15'000; ++i)
    values.values()[i] = std::tan(static_cast<double>(i)) * (i % 2 == 0 ? 1e-300 : 1e300);
  const Data data = std::move(values);
  const fs::path file = scratch / GENERATE(as<std::string>(), "a.csv", "a.TSV", "a.npy", "a.npz", "a.mtx", "a.mat");
  write(file, {data});
  CHECK((rows_of(read(file).data) == rows_of(data)));
  CHECK(scratch.file_count() == 1);
}

TEST_CASE("sparse data is written sparse, with its explicit zeros") {
  const Scratch scratch;
  const fs::path file = scratch / GENERATE(as<std::string>(), "a.npz", "a.mtx");
  const Sparse matrix = from_triplets(3, 900'000, std::vector<Triplet>{{0, 7, 0.1}, {2, 0, 0}, {2, 899'999, -3}});
  write(file, {matrix});
  CHECK(fs::file_size(file) < 2000);
  const Sparse again = copy_of(*read(file).data.sparse());
  CHECK((again.cols == matrix.cols && again.starts == matrix.starts && again.columns == matrix.columns));
  CHECK((again.values == matrix.values));
  write(file, {from_triplets(2, 1, {})});
  CHECK(rows_of(read(file).data) == Rows{{0}, {0}});
}

TEST_CASE("names stay text in CSV") {
  const Scratch scratch;
  write(scratch / "a.csv", {Array<float>(5, 1, 0.1F), {"=1+1", " @x", "a,\"b\"", "-7", "# one"}, {"+x"}});
  CHECK(content_of(scratch / "a.csv") == ",'+x\n'=1+1,0.1\n\"' @x\",0.1\n\"a,\"\"b\"\"\",0.1\n-7,0.1\n\"# one\",0.1\n");
  CHECK(read(scratch / "a.csv").row_names == Names{"'=1+1", "' @x", "a,\"b\"", "-7", "# one"});
}

TEST_CASE("a file is replaced whole or not at all") {
  const Scratch scratch;
  const fs::path file = scratch.write("a.csv", "earlier");
  CHECK_THROWS_WITH(write(file, {Array<double>(2, 1, 0), {"one name"}}), mentions("1 names for 2 rows"));
  OutputFile(file).write("never committed");
  CHECK(content_of(file) == "earlier");
  CHECK(scratch.file_count() == 1);

  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, scratch / "link");
  write_file(scratch / "link", "later");
  CHECK(content_of(file) == "later");
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("a place or a name that cannot be written is refused") {
  const Scratch scratch;
  CHECK_THROWS_AS(write_file(scratch / "absent/a.csv", ""), InvalidInput);
  CHECK_THROWS_AS(write_file(scratch.folder(), ""), InvalidInput);
  CHECK_THROWS_WITH(format_for("a.xlsx"), mentions(".csv"));
}

TEST_CASE("the report is valid JSON whatever its notes hold") {
  const auto json =
      nlohmann::json::parse(to_json(Report{.eigenvalues = {2, 0.5}, .pieces = 3, .notes = {"\"R\xe9gion\""}}));
  CHECK(json.at("eigenvalues").get<std::vector<double>>() == std::vector{2.0, 0.5});
  CHECK(json.at("pieces") == 3);
  CHECK(json.at("notes").at(0) == "\"R\ufffdgion\"");
}
