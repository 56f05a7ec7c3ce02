#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

TEST_CASE_METHOD(Program, "the graph methods put a helix in order") {
  run("embed " +
      GENERATE(as<std::string>(), "isomap", "lle", "diffusion", "laplacian", "ltsa", "hessian-lle", "modified-lle") +
      " helix.csv -d 1 -k 4 --threads 1 -o axes.npy");
  const Rows axes = numbers_in("axes.npy");
  REQUIRE(axes.size() == 60);
  const auto never = [&](auto order) {
    return std::adjacent_find(axes.begin() + 2, axes.end() - 2, order) == axes.end() - 2;
  };
  CHECK((never(std::less_equal{}) || never(std::greater_equal{})));
}

TEST_CASE_METHOD(Program, "a saved model gives the training rows their coordinates") {
  run("embed " +
      GENERATE(as<std::string>(), "mds", "isomap --metric manhattan", "lle", "diffusion --time 3", "kernel-pca",
               "lle --standardize yes", "kernel-pca --standardize yes --landmarks 30") +
      " helix.csv -o fitted.csv --model a.model");
  run("transform a.model helix.csv -o again.npy ");
  const Rows fitted = numbers_in("fitted.csv");
  const Rows again = numbers_in("again.npy");
  for (std::size_t row = 0; row < fitted.size(); ++row) {
    CHECK_THAT(again.at(row), Catch::Matchers::Approx(fitted[row]).margin(1e-7));
  }
}

TEST_CASE_METHOD(Program, "transform tells how far new samples lie from the training data") {
  run("embed isomap helix.csv --model a.model");
  write("new.csv", "x,y,z\n1,0,0\n1,0,-5\n");
  run("transform a.model new.csv --distances far.npy");
  CHECK(numbers_in("far.npy") == Rows{{0}, {5}});
}

TEST_CASE_METHOD(Program, "a supervised method takes its labels from a column") {
  run("embed lda helix.csv --label-column class -d 1 -o axis.npy");
  const Rows axis = numbers_in("axis.npy");
  CHECK(std::abs(axis.at(0).at(0) - axis.at(59).at(0)) > 10);
  CHECK_THAT(refusal("embed lda helix.csv --ignore-columns class"), mentions("label"));
  CHECK_THAT(refusal("embed pca helix.csv --labels classes.txt -o a.npy"), mentions("--labels does not apply to pca"));
}

TEST_CASE_METHOD(Program, "score finds a turned copy perfect, and a helix a curve") {
  run("embed pca helix.csv -d 3 -o turned.csv");
  CHECK_THAT(run("score helix.csv turned.csv -k 5 --report a.json").output, mentions("trustworthiness"));
  const auto report = nlohmann::json::parse(content_of(*this / "a.json"));
  CHECK(report.at("trustworthiness") == 1);
  CHECK(report.at("continuity") == 1);
  CHECK(report.at("neighbors") == 5);
  CHECK(report.at("procrustes_disparity") < 1e-12);
  CHECK_THAT(run("score helix.csv").output, mentions("intrinsic_dimension        1."));
}

TEST_CASE_METHOD(Program, "a model of distances takes distances, and reports its spectrum") {
  write("roads.csv", ",a,b,c\na,0,3,9\nb,3,0,6\nc,9,6,0\n");
  run("embed mds roads.csv --precomputed distances -d 1 --model a.model --report a.json");
  CHECK_THAT(nlohmann::json::parse(content_of(*this / "a.json")).at("eigenvalues").at(0).get<double>(),
             WithinRel(42, 1e-12));
  write("new.csv", ",a,b,c\nd,5,2,4\n");
  run("transform a.model new.csv -o new.npy");
  CHECK_THAT(numbers_in("new.npy").at(0).at(0), WithinRel(1, 1e-12));
  write("turned.csv", ",c,a,b\nd,4,5,2\n");
  CHECK(run("transform a.model turned.csv").output == run("transform a.model new.csv").output);
  write("others.csv", "a,b,3\na,d,5\nb,d,2\n");
  CHECK_THAT(refusal("transform a.model others.csv --precomputed distances"), mentions("other samples"));
}

TEST_CASE_METHOD(Program, "new samples with their columns in another order are refused") {
  run("embed mds helix.csv --model a.model");
  write("new.csv", "y,x,z\n1,2,4\n");
  CHECK_THAT(refusal("transform a.model new.csv"), mentions("column 1 is 'y', and was 'x'"));
  CHECK_THAT(refusal("transform a.model helix.csv --view query"), mentions("--view"));
}

TEST_CASE_METHOD(Program, "the picture shows the labels, or a column") {
  run("embed isomap helix.csv --plot a.svg");
  CHECK_THAT(content_of(*this / "a.svg"), mentions(">c5<") && mentions(">p59<") && mentions("Residual variance"));
  run("embed isomap helix.csv --plot a.svg --color-by z");
  CHECK_THAT(content_of(*this / "a.svg"), mentions(">z<") && !mentions(">c5<"));
}
