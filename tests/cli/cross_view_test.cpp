#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace {

// helix.csv and turned.csv show the same rows in two views, and a.model joins them.
struct TwoViewProgram : Program {
  TwoViewProgram() {
    run("embed pca helix.csv -d 3 --ignore-columns class -o turned.csv");
    run("cross-view cca helix.csv turned.csv --model a.model");
  }
};

}  // namespace

TEST_CASE_METHOD(TwoViewProgram, "both views of a row meet in the common space") {
  run("transform a.model helix.csv --view query -o query.npy");
  run("transform a.model turned.csv --view reference -o reference.npy");
  CHECK_THAT(numbers_in("query.npy").at(7), Catch::Matchers::Approx(numbers_in("reference.npy").at(7)).margin(1e-6));
  CHECK_THAT(refusal("transform a.model helix.csv"), mentions("--view"));
}

TEST_CASE_METHOD(TwoViewProgram, "match names each row's partner") {
  CHECK_THAT(run("match a.model helix.csv turned.csv --count 2").output,
             mentions("query,rank,reference,score\np0,1,p0,") && mentions("\np59,1,p59,") && mentions("\np59,2,p58,"));
  run("match a.model helix.csv turned.csv --count 1 -o matches.npy");
  CHECK_THAT(numbers_in("matches.npy").at(9), Catch::Matchers::Approx(std::vector<double>{10, 1, 10, 0}).margin(1e-9));
}

TEST_CASE_METHOD(TwoViewProgram, "with labels, match reports and draws the recognition rates") {
  REQUIRE(shell("cut -d, -f1,5 helix.csv > classes.csv").status == 0);
  const std::string match = "match a.model helix.csv turned.csv --report a.json --plot a.svg";
  CHECK_THAT(refusal(match), mentions("--query-labels"));
  CHECK_THAT(run(match + " --query-labels classes.csv --reference-labels classes.csv").output, mentions(",c5,c5\n"));
  const auto report = nlohmann::json::parse(content_of(*this / "a.json"));
  CHECK(report.at("rank1") == 1);
  CHECK(report.at("verification_rate").at("0.001") <= report.at("verification_rate").at("0.01"));
  CHECK(report.at("mean_average_precision") > 0.5);
  CHECK_THAT(content_of(*this / "a.svg"), mentions("ROC"));
}

TEST_CASE_METHOD(TwoViewProgram, "inputs that do not line up, and options of other methods, are refused") {
  REQUIRE(shell("head -1 turned.csv > sorted.csv; tail -n +2 turned.csv | sort >> sorted.csv").status == 0);
  CHECK_THAT(run("cross-view cca helix.csv sorted.csv --model b.model").errors, mentions("paired by name"));
  CHECK_THAT(refusal("score helix.csv sorted.csv"), mentions("different orders"));
  CHECK_THAT(refusal("cross-view cca helix.csv turned.csv --model b.model --beta 1"),
             mentions("--beta does not apply"));
  CHECK_THAT(refusal("cross-view cca helix.csv"), mentions("REFERENCE"));
}

TEST_CASE_METHOD(Program, "views may order their rows differently, but not columns that are pooled") {
  write("a.csv", "name,x,y,kind\np,1,2,wt\nq,2,7,wt\nr,5,1,ko\ns,7,4,ko\n");
  write("rows.csv", "name,x,y,kind\nq,2,7,wt\np,1,2,wt\ns,7,4,ko\nr,5,1,ko\n");
  write("columns.csv", "name,y,x,kind\np,2,1,wt\nq,7,2,wt\nr,1,5,ko\ns,4,7,ko\n");
  CHECK_THAT(run("cross-view cca a.csv rows.csv --model m").errors, mentions("paired by name"));
  run("cross-view dcca a.csv rows.csv --model m --paired no");
  CHECK_THAT(refusal("cross-view lda a.csv columns.csv --model m"), mentions("different orders: column 1"));
}
