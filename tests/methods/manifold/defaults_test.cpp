#include <eigenweave/eigenweave.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

// Default settings must find the truth behind ordinary data.

namespace {

Shape roll(ew::Index rows, double thickness, std::uint64_t seed) {
  ew::Random random(seed);
  Shape shape{thickness * noise(rows, 3, seed + 100), ew::Matrix(rows, 2)};
  for (ew::Index i = 0; i < rows; ++i) {
    const double turn = 1.5 * std::numbers::pi * (1 + 2 * random.uniform());
    const double height = 21 * random.uniform();
    shape.samples.row(i) += Eigen::RowVector3d(turn * std::cos(turn), height, turn * std::sin(turn));
    shape.truth.row(i) << turn * turn / 2, height;
  }
  return shape;
}

std::string notes_of(const ew::Report& report) {
  std::string all;
  for (const std::string& note : report.notes) all += note + '\n';
  return all;
}

}  // namespace

TEST_CASE("by default no edge cuts across a sparse roll, and a given count is obeyed") {
  int unrolled = 0;
  int spoilt = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Shape shape = roll(600, 0, seed);
    unrolled += unexplained(ew::fit(ew::Isomap{}, shape.samples).embedding(), shape.truth) < 0.05 ? 1 : 0;
    const auto given = ew::fit(ew::Isomap{.graph = {.neighbors = 12}}, shape.samples);
    const bool is_noted = notes_of(given.report()).find("folds") != std::string::npos;
    spoilt += is_noted && unexplained(given.embedding(), shape.truth) > 0.05 ? 1 : 0;
  }
  CHECK(unrolled >= 5);
  CHECK(spoilt >= 4);
}

TEST_CASE("a closed loop stays closed") {
  const ew::Matrix loop = ring(400) + 0.01 * noise(400, 2, 1);
  CHECK(unexplained(ew::fit(ew::Isomap{}, loop).embedding(), ring(400)) < 0.01);
}

TEST_CASE("patches outgrow the noise") {
  const Shape shape = roll(3000, 0.25, 2);
  const auto model = ew::fit(ew::Ltsa{}, shape.samples);
  CHECK(std::stoi(model.report().choices.at("neighbors")) > 10);
  CHECK(unexplained(model.embedding(), shape.truth) < 0.1);
}

TEST_CASE("batches of one trajectory stay in order") {
  const Shape whole = helix(1000, 3);
  std::vector<ew::Vertex> rows = ew::all_rows(1000);
  std::erase_if(rows, [](ew::Vertex row) { return row % 200 >= 160; });
  const auto model = ew::fit(ew::DiffusionMap{}, rows_of(whole.samples, rows));
  CHECK(model.report().pieces == 5);
  CHECK(order_agreement(model.embedding(), rows_of(whole.truth, rows)) > 0.99);
}

TEST_CASE("batches stay in order when the largest one's own axes are swapped") {
  ew::Matrix samples = 0.02 * noise(500, 2, 1);
  const std::vector<ew::Vertex> rows = ew::all_rows(500);
  std::vector<std::vector<ew::Vertex>> rows_of_piece;
  std::vector<ew::PieceEmbedding> pieces;
  for (const auto& [first, count] : {std::pair(0, 200), {200, 150}, {350, 150}}) {
    samples.col(0).segment(first, count) = ew::Vector::LinSpaced(count, first, first + count - 50) / 100;
    rows_of_piece.emplace_back(rows.begin() + first, rows.begin() + first + count);
    const ew::Matrix own = centered(samples.middleRows(first, count));
    pieces.push_back({.vectors = ew::to_array(first == 0 ? ew::Matrix(own.rowwise().reverse()) : own)});
  }
  const ew::Job job;
  const auto bearings = ew::detail::bearings_of(ew::Samples(ew::view_of(samples), job), rows_of_piece, pieces, 2, job);
  CHECK(std::abs(bearings.directions(2, 0)) > 20 * std::abs(bearings.directions(2, 1)));
}

TEST_CASE("near copies are copies") {
  const Shape shape = sheet(300, 3, 4);
  const std::vector<ew::Vertex> rows = classes_in_turn(3600, 300);
  const ew::Matrix replicates = rows_of(shape.samples, rows) + 1e-9 * noise(3600, 3, 5);
  const ew::Matrix plain = ew::fit(ew::DiffusionMap{}, shape.samples).embedding();
  CHECK(relative_gap(ew::fit(ew::DiffusionMap{}, replicates).embedding(), rows_of(plain, rows)) < 1e-4);
}

TEST_CASE("a harmonic axis is noted, and independent axes skip it") {
  ew::Matrix strip = sheet(2000, 3, 6).truth;
  strip.col(1) *= 0.45;
  const auto leading = ew::fit(ew::DiffusionMap{}, strip);
  CHECK_THAT(notes_of(leading.report()), mentions("harmonic"));
  CHECK(unexplained(leading.embedding(), strip.col(1)) > 0.9);
  CHECK(unexplained(ew::fit(ew::DiffusionMap{.axes = ew::Axes::independent}, strip).embedding(), strip.col(1)) < 0.3);
}

TEST_CASE("one far row hides no asymmetry") {
  const ew::Matrix points = sheet(100, 3, 7).samples;
  ew::Matrix distances = distances_between(points, points);
  distances.row(99).head(99).setConstant(1e9);
  distances.col(99).head(99).setConstant(1e9);
  distances(3, 5) *= 2;
  CHECK_THROWS_WITH(ew::fit(ew::ClassicalMds{}, ew::distances(distances)), mentions("not symmetric"));
}

TEST_CASE("a very wide kernel gives the principal axes") {
  const ew::Matrix points = sheet(300, 3, 8).samples;
  CHECK(unexplained(ew::fit(ew::KernelPca{.width = 1e7}, points).embedding(), ew::fit(ew::Pca{}, points).embedding()) <
        1e-8);
}

TEST_CASE("the memory limit bounds the sum of the buffers") {
  const ew::Matrix points = sheet(20'000, 3, 9).samples;
  CHECK_THROWS_AS(ew::fit(ew::Lle{}, points, {.memory_limit = 12'000'000}), ew::TooLarge);
}

TEST_CASE("distances that are given as affinities get a note, and true affinities do not") {
  const ew::Matrix points = noise(40, 3, 1);
  const ew::Matrix distances = distances_between(points, points);
  ew::Matrix kernel = (-distances.array().square()).exp();
  kernel.diagonal().setZero();
  CHECK_THAT(ew::fit(ew::DiffusionMap{}, ew::affinities(distances)).report().summary(), mentions("triangle"));
  CHECK_THAT(ew::fit(ew::DiffusionMap{}, ew::affinities(kernel)).report().summary(), !mentions("triangle"));
}
