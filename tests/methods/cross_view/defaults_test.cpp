#include "methods/cross_view/two_views.hpp"

// Default settings must match well on ordinary data.

namespace {

// Fits the first rows, and recognises the others.
double rank1_after(ew::Index rows, const Scene& all, const ew::CrossViewProblem& problem) {
  const Scene training{
      all.query.topRows(rows), all.reference.topRows(rows), {all.labels.begin(), all.labels.begin() + rows}};
  const ew::CrossViewModel<> model(training.fit(problem));
  const std::vector<ew::Vertex> labels(all.labels.begin() + rows, all.labels.end());
  const ew::Matrix probes = model.project_query(all.query.bottomRows(std::ssize(labels)));
  const ew::Matrix gallery = model.project_reference(all.reference.bottomRows(std::ssize(labels)));
  return ew::recognition(ew::labelled(probes, labels), ew::labelled(gallery, labels)).rank1();
}

}  // namespace

TEST_CASE("one large class does not drown the others") {
  std::vector<ew::Vertex> labels = classes_in_turn(900, 20);
  std::fill_n(labels.begin(), 500, 0);
  const Scene all{blobs(labels, 20, 0.5, 1), blobs(labels, 20, 0.5, 2), labels};
  for (const auto& problem : {ew::problem_of(ew::Cvlda{}), ew::problem_of(ew::Cdfe{}), ew::problem_of(ew::Cloda{})}) {
    INFO(problem.name);
    CHECK(rank1_after(700, all, problem) > (problem.name == "cdfe" ? 0.75 : 0.85));
  }
}

TEST_CASE("one bad row does not decide the components") {
  Scene all = scene(600, 10, 20, 20, 3);
  all.query.row(0).setConstant(9999);
  CHECK(rank1_after(400, all, ew::problem_of(ew::Cvlda{})) > 0.9);
}

TEST_CASE("CCA finds a duration between two timestamps") {
  const ew::Matrix duration = noise(300, 1, 4);
  ew::Matrix stamps(300, 2);
  stamps.col(0) = 3e5 * noise(300, 1, 5);
  stamps.col(1) = stamps.col(0) + duration;
  CHECK_THAT(ew::fit(ew::Cca{}, stamps, duration).report().eigenvalues.front(), WithinAbs(1, 1e-6));
}

TEST_CASE("CCA says when noise would give its correlations") {
  const ew::Report report = ew::fit(ew::Cca{}, noise(40, 18, 6), noise(40, 18, 7)).report();
  REQUIRE(report.notes.size() == 1);
  CHECK_THAT(report.notes.front(), mentions("may be noise"));
}

TEST_CASE("classes along a line are matched by distance, and those in many dimensions by the cosine") {
  const std::vector<ew::Vertex> labels = classes_in_turn(900, 5);
  const auto along_a_line = [&](std::uint64_t seed) {
    ew::Matrix rows = 0.7 * noise(900, 12, seed);
    for (ew::Index i = 0; i < 900; ++i) rows(i, 0) += 4 * labels[i];
    return rows;
  };
  const auto model = ew::fit(ew::Cvlda{}, ew::labelled(along_a_line(1), labels), ew::labelled(along_a_line(2), labels));
  const auto placed = [&](ew::Index view) {
    return ew::labelled(model.project_for_matching(view, along_a_line(3 + view)), labels);
  };
  CHECK(ew::recognition(placed(0), placed(1), {.score = model.score()}).rank1() > 0.97);

  const auto spread = ew::fit(ew::Cvlda{}, ew::labelled(blobs(labels, 12, 0.3, 5), labels),
                              ew::labelled(blobs(labels, 12, 0.3, 6), labels));
  CHECK(spread.score() == ew::Score::automatic);
}
