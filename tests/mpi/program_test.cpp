#include <eigenweave/io/write.hpp>

#include "cli/program.hpp"
#include "support/shapes.hpp"

namespace {

// A folder with all.npy, 900 rows of a sheet, and the same rows as three uneven shards.
struct OnRanks : Program {
  OnRanks() {
    std::filesystem::create_directory(*this / "shards");
    save("all.npy", samples);
    save("shards/part1.npy", samples.topRows(50));
    save("shards/part2.npy", samples.middleRows(50, 700));
    save("shards/part10.npy", samples.bottomRows(150));
  }

  void save(const std::string& name, const ew::Matrix& rows) const {
    ew::io::write(*this / name, {.data = ew::to_array(rows)});
  }
  ew::Matrix load(const std::string& name) const { return ew::to_eigen(ew::io::read(*this / name).data.to_array()); }
  Outcome on_ranks(const std::string& arguments) const { return shell("mpirun -n 3 eigenweave-mpi " + arguments); }

  /// Must fail with one message, which is returned, and write nothing.
  std::string refusal_on_ranks(const std::string& arguments) const {
    const auto before = file_count();
    const Outcome outcome = on_ranks(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.errors.find("eigenweave: ") == outcome.errors.rfind("eigenweave: "));
    CHECK(file_count() == before);
    return outcome.errors;
  }

  ew::Matrix samples = sheet(900, 5, 1).samples;
};

}  // namespace

TEST_CASE_METHOD(OnRanks, "ranks read shards and write one result in the input's order") {
  run("embed diffusion all.npy -k 12 -o one.npy --model one.model");
  const std::string output = GENERATE("many.npy", "many.csv");
  REQUIRE(on_ranks("embed diffusion shards -k 12 -o " + output).status == 0);
  CHECK(relative_gap(load(output), load("one.npy")) < 1e-5);
  REQUIRE(on_ranks("transform one.model shards -o placed" + output).status == 0);
  CHECK(relative_gap(load("placed" + output), load("one.npy")) < 1e-9);
}

TEST_CASE_METHOD(OnRanks, "a model that ranks fitted opens on one machine") {
  std::string labels;
  for (ew::Index row = 0; row < 900; ++row) labels += ew::text("class", std::floor(3 * samples(row, 0)), '\n');
  write("labels.txt", labels);
  run("embed lda all.npy --labels labels.txt --ridge 0.1 -o one.npy");
  REQUIRE(on_ranks("embed lda all.npy --labels labels.txt --ridge 0.1 --model lda.model -o many.npy").status == 0);
  run("transform lda.model all.npy -o placed.npy");
  CHECK(relative_gap(load("many.npy"), load("one.npy")) < 1e-8);
  CHECK(relative_gap(load("placed.npy"), load("one.npy")) < 1e-8);

  save("other.npy", samples.array().square());
  run("cross-view pls all.npy other.npy -d 2 -o variates.npy");
  REQUIRE(on_ranks("cross-view pls shards other.npy -d 2 -o spread.npy").status == 0);
  CHECK(relative_gap(load("spread.npy"), load("variates.npy")) < 1e-8);
}

TEST_CASE_METHOD(OnRanks, "a fault ends every rank with one message and no output") {
  CHECK_THAT(refusal_on_ranks("embed lle all.npy -o out.npy"), mentions("lle needs the rows on one machine"));
  CHECK_THAT(refusal_on_ranks("embed pca shards -o shards/out.npy"), mentions("among the shards"));
  samples(800, 2) = NAN;
  save("gap.npy", samples);
  CHECK_THAT(refusal_on_ranks("embed pca gap.npy -o out.npy --report out.json"), mentions("row 801, column 3"));
  save("shards/part10.npy", samples.leftCols(4).topRows(100));
  CHECK_THAT(refusal_on_ranks("embed pca shards -o out.npy"), mentions("part10.npy: has other columns"));
}

// The report goes to a pipe that nobody reads, so the first rank waits with its output drafted until the other is
// killed.
TEST_CASE_METHOD(OnRanks, "a rank that dies leaves no output") {
  shell("mkfifo pipe");
  const auto before = file_count();
  const std::string job = "eigenweave-mpi embed pca all.npy -o out.npy --report pipe";
  CHECK(shell("mpirun -n 1 " + job + " : -n 1 timeout -s KILL 2 " + job).status != 0);
  CHECK(file_count() == before);
}
