// Runs on three ranks. Each makes all the rows, so that it can hold its share of a fit to the fit of one machine.
// There is no REQUIRE, which would take one rank out of step.

#include <eigenweave/mpi/fit.hpp>

#include <eigenweave/model/saving.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

namespace {

struct World {
  int rank = 0;

  World() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  }
  ~World() { MPI_Finalize(); }
};

const World world;
const ew::Context one_thread{.threads = 1};

// The ranks have a tenth, six tenths and three tenths.
std::vector<ew::Vertex> own_of(ew::Index rows) {
  const std::array<ew::Index, 4> bounds{0, rows / 10, rows * 7 / 10, rows};
  const std::vector<ew::Vertex> all = ew::all_rows(rows);
  return {all.begin() + bounds.at(world.rank), all.begin() + bounds.at(world.rank + 1)};
}

ew::Matrix mine(const ew::Matrix& all) { return rows_of(all, own_of(all.rows())); }

std::vector<ew::Vertex> mine(const std::vector<ew::Vertex>& all) {
  const std::vector<ew::Vertex> rows = own_of(std::ssize(all));
  return {all.begin() + rows.front(), all.begin() + rows.back() + 1};
}

auto spread(const auto& method, const auto&... own) { return ew::fit(method, own..., MPI_COMM_WORLD, one_thread); }
auto alone(const auto& method, const auto&... all) { return ew::fit(method, all..., one_thread); }

void check_alike(const ew::Model<>& found, const ew::Model<>& wanted, double tolerance) {
  CHECK(relative_gap(found.embedding(), mine(wanted.embedding())) < tolerance);
  CHECK(relative_gap(found.eigenvalues(), wanted.eigenvalues()) < tolerance);
}

void check_alike(const ew::CrossViewModel<>& found, const ew::CrossViewModel<>& wanted, const ew::Matrix& query) {
  CHECK(relative_gap(found.project_query(query), wanted.project_query(query)) < 1e-8);
  CHECK(relative_gap(found.eigenvalues(), wanted.eigenvalues()) < 1e-8);
  CHECK(relative_gap(found.loadings(1), wanted.loadings(1)) < 1e-8);
  CHECK(found.report().notes == wanted.report().notes);
}

const ew::Neighborhood twelve{.neighbors = 12};

}  // namespace

TEST_CASE("ranks find order statistics and distinct values as one process would") {
  const ew::mpi::detail::Communicator ranks(MPI_COMM_WORLD);
  std::vector<double> all;
  for (int i = 0; i < 200; ++i) all.push_back((i * i) % 37 - 18);
  std::vector<double> own;
  for (const ew::Vertex row : own_of(200)) own.push_back(all[row]);
  CHECK(ranks.rows_of_least(own, 30) == ew::least_first(all, 30));
  std::sort(all.begin(), all.end());
  for (const ew::Index place : {0, 1, 77, 100, 199}) CHECK(ranks.value_at(place, own) == all[place]);
  CHECK(ranks.count_distinct(own) == std::ssize(std::set(all.begin(), all.end())));
}

TEST_CASE("walks on several ranks are those of one machine, with copies of rows on other ranks") {
  const ew::Matrix distinct = sheet(2500, 6, 1).samples;
  const ew::Matrix samples = stacked(distinct, distinct.topRows(300));
  const ew::DiffusionMap diffusion{.dimensions = 4, .graph = twelve, .time = 2, .alpha = 0.5};
  const auto found = spread(diffusion, mine(samples));
  check_alike(found, alone(diffusion, samples), 1e-5);
  CHECK_THAT(found.report().summary(), mentions("300 of the rows repeat"));
  CHECK_THROWS_WITH(found.transform(samples), mentions("no model"));

  const ew::LaplacianEigenmaps laplacian{.dimensions = 3, .graph = twelve, .standardize = true};
  check_alike(spread(laplacian, mine(samples)), alone(laplacian, samples), 1e-5);
  const ew::DiffusionMap plain{.graph = twelve};
  const ew::Matrix directions = distinct.array() + 3;
  check_alike(spread(plain, ew::measured(mine(directions), ew::Metric::cosine)),
              alone(plain, ew::measured(directions, ew::Metric::cosine)), 1e-5);
}

TEST_CASE("small islands take no axis, and lie at the nearest row of the rest") {
  const ew::Matrix mainland = sheet(3000, 3, 13).samples;
  const ew::Matrix island = (1e-3 * noise(14, 3, 14)).rowwise() + Eigen::RowVector3d(5, 6, 7);
  const ew::Matrix samples = stacked(stacked(island, mainland), -island);
  const ew::DiffusionMap method{.graph = twelve};
  const auto found = spread(method, mine(samples));

  const ew::Matrix distances = distances_between(mine(samples), mainland);
  std::vector<ew::Vertex> nearest(distances.rows());
  for (ew::Index i = 0; i < distances.rows(); ++i) distances.row(i).minCoeff(&nearest[i]);
  CHECK(relative_gap(found.embedding(), rows_of(alone(method, mainland).embedding(), nearest)) < 1e-5);
  CHECK(found.report().pieces == 3);
  CHECK(std::ranges::count(found.report().piece_of_row, 0) == distances.rows() - (world.rank == 1 ? 0 : 14));
}

TEST_CASE("equal distances go to the same rows on any ranks") {
  ew::Matrix grid(1500, 2);
  for (ew::Index i = 0; const ew::Vertex place : ew::Random(2).shuffled(1500))
    grid.row(i++) << place % 50, std::floor(place / 50.0);
  const ew::LaplacianEigenmaps method{.graph = {.neighbors = 6}};
  check_alike(spread(method, mine(grid)), alone(method, grid), 1e-5);
}

TEST_CASE("every copy of a repeated eigenvalue is found") {
  constexpr ew::Index rows = 600;
  const auto model = spread(ew::LaplacianEigenmaps{.dimensions = 6, .graph = {.neighbors = 2}}, mine(ring(rows)));
  for (ew::Index axis = 0; axis < 6; ++axis) {
    const double waves = std::floor(static_cast<double>(axis) / 2) + 1;
    CHECK_THAT(model.eigenvalues()(axis), WithinRel(1 - std::cos(2 * std::numbers::pi * waves / rows), 1e-6));
  }
}

TEST_CASE("isomap unrolls a sheet, whatever the number of ranks") {
  const Shape shape = sheet(3000, 5, 3);
  const ew::Isomap method{.graph = twelve, .landmarks = 48};
  const auto found = spread(method, mine(shape.samples));
  CHECK(unexplained(found.embedding(), mine(shape.truth)) < 2e-3);
  check_alike(found, ew::fit(method, shape.samples, MPI_COMM_SELF, one_thread), 1e-5);
}

TEST_CASE("an approximate search keeps its recall across the borders") {
  ew::Matrix samples = noise(24'000, 30, 4);
  for (ew::Index j = 0; j < 30; ++j) samples.col(j) *= std::pow(0.7, j);
  const auto found =
      spread(ew::DiffusionMap{.graph = {.neighbors = 10, .search = ew::Search::approximate}}, mine(samples));
  const auto wanted = alone(ew::DiffusionMap{.graph = {.neighbors = 10, .search = ew::Search::exact}}, samples);
  CHECK(found.report().choices.at("search") == "approximate");
  CHECK(found.report().figures.at("neighbor_recall").front() > 0.975);
  CHECK(relative_gap(found.eigenvalues(), wanted.eigenvalues()) < 1e-3);
  CHECK(unexplained(found.embedding(), mine(wanted.embedding())) < 1e-3);
}

TEST_CASE("pca and its steps sum over the ranks") {
  const ew::Matrix counts = (3 * noise(900, 40, 5)).array().abs().floor();
  const ew::Pca method{.dimensions = 4, .standardize = true};
  const auto found = spread(method, mine(counts));
  check_alike(found, alone(method, counts), 1e-9);
  CHECK(relative_gap(found.loadings(), alone(method, counts).loadings()) < 1e-9);
  for (const char* steps : {"total,log1p,pca:9", "clr"}) {
    check_alike(spread(ew::Pca{}, ew::prepared(mine(counts), ew::parse_steps(steps))),
                alone(ew::Pca{}, ew::prepared(counts, ew::parse_steps(steps))), 1e-9);
  }
  for (const ew::Index cols : {30, 400}) {
    const ew::Matrix wide = mostly_zero(300, cols, 6);
    check_alike(spread(ew::Pca{}, as_sparse(mine(wide))), alone(ew::Pca{}, wide), 1e-6);
  }

  const ew::Model<> opened(ew::restore(ew::to_archive(found.fitted())));
  CHECK(opened.embedding().rows() == 0);
  CHECK(relative_gap(opened.transform(counts), alone(method, counts).embedding()) < 1e-9);
  CHECK_THROWS_WITH(found.distance_to_training(counts), mentions("no training rows"));
  CHECK_THROWS_WITH(opened.distance_to_training(counts), mentions("no training rows"));
}

TEST_CASE("ranks may hold different precisions") {
  Eigen::MatrixXf floats = (noise(600, 5, 15).array() + 2).cast<float>();
  floats.col(0) += Eigen::VectorXf::LinSpaced(600, 0, 5);
  const ew::Matrix samples = floats.cast<double>();
  const ew::Matrix own = mine(samples);
  const Eigen::MatrixXf own_floats = own.cast<float>();
  const ew::Vector found =
      world.rank == 0 ? spread(ew::Pca{}, own_floats).eigenvalues() : spread(ew::Pca{}, own).eigenvalues();
  CHECK(relative_gap(found, alone(ew::Pca{}, samples).eigenvalues()) < 1e-9);
}

TEST_CASE("supervised methods take classes that some ranks lack, and a wild row on one") {
  std::vector<ew::Vertex> labels;
  for (ew::Vertex row = 0; row < 600; ++row) labels.push_back(row * row / 60'000);
  const ew::Matrix left = blobs(labels, 9, 1, 7);
  ew::Matrix right = blobs(labels, 7, 1, 8);
  check_alike(spread(ew::Lda{.dimensions = 3}, ew::labelled(mine(left), mine(labels))),
              alone(ew::Lda{.dimensions = 3}, ew::labelled(left, labels)), 1e-9);

  right.row(500).setConstant(9999);
  const auto both = [&](const auto& method, const ew::Matrix& other, const std::vector<ew::Vertex>& classes) {
    check_alike(spread(method, ew::labelled(mine(left), mine(labels)), ew::labelled(mine(other), mine(classes))),
                alone(method, ew::labelled(left, labels), ew::labelled(other, classes)), left);
  };
  both(ew::Cvlda{}, right, labels);
  both(ew::Cvlda{}, blobs(classes_in_turn(410, 5), 7, 1, 8), classes_in_turn(410, 5));
  both(ew::Pls{.dimensions = 2}, blobs(classes_in_turn(410, 5), 7, 1, 8), classes_in_turn(410, 5));
}

TEST_CASE("cca and pls count repeated pairs once, and predict as on one machine") {
  const std::vector<ew::Vertex> thrice = classes_in_turn(300, 100);
  const ew::Matrix left = rows_of(noise(100, 12, 9), thrice);
  const ew::Matrix right = left.leftCols(8) + 3 * rows_of(noise(100, 8, 10), thrice);
  const auto found = spread(ew::Cca{}, mine(left), mine(right));
  const auto wanted = alone(ew::Cca{}, left, right);
  check_alike(found, wanted, left);
  CHECK(largest_difference(found.report().figures.at("p_value"), wanted.report().figures.at("p_value")) < 1e-9);
  CHECK(relative_gap(found.predict(0, left, 1), wanted.predict(0, left, 1)) < 1e-8);
  check_alike(spread(ew::Pls{.dimensions = 1}, mine(left), mine(right)), alone(ew::Pls{.dimensions = 1}, left, right),
              left);
}

TEST_CASE("a fault on one rank is thrown on all") {
  ew::Matrix samples = sheet(1000, 4, 11).samples;
  const ew::DiffusionMap method{.graph = twelve};
  const ew::Matrix own = mine(samples);
  CHECK_THROWS_WITH(spread(method, ew::Matrix(own.leftCols(world.rank == 1 ? 3 : 4))),
                    mentions("different numbers of columns"));
  CHECK_THROWS_WITH(spread(method, ew::Matrix(own.topRows(world.rank == 2 ? 0 : 99))), mentions("rank 2 has no rows"));
  CHECK_THROWS_WITH(spread(ew::Pca{.dimensions = 1 + world.rank}, own), mentions("out of step"));
  CHECK_THROWS_AS(
      ew::fit(method, own, MPI_COMM_WORLD, {.threads = 1, .memory_limit = world.rank == 1 ? 30'000 : 1 << 30}),
      ew::TooLarge);

  std::stop_source source;
  const auto stop_in_solver = [&](const ew::Progress& progress) {
    if (world.rank == 2 && progress.stage == "solve") source.request_stop();
  };
  CHECK_THROWS_AS(
      ew::fit(method, own, MPI_COMM_WORLD, {.threads = 1, .progress = stop_in_solver, .stop = source.get_token()}),
      ew::Cancelled);

  samples(850, 1) = NAN;
  CHECK_THROWS_WITH(spread(method, mine(samples)), mentions("row 851, column 2"));
}

TEST_CASE("what needs one machine is refused") {
  const ew::Matrix samples = sheet(1000, 4, 12).samples;
  const ew::Matrix apart = stacked(samples, samples.topRows(200).array() + 50);
  CHECK_THROWS_WITH(spread(ew::Isomap{.graph = twelve}, mine(apart)),
                    mentions("2 pieces, the largest with 1000 of 1200"));
  CHECK_THROWS_WITH(spread(ew::Isomap{}, mine(samples)), mentions("give their count"));
  CHECK_THROWS_WITH(spread(ew::DiffusionMap{.graph = twelve, .clusters = 3}, mine(samples)), mentions("one machine"));
  CHECK_THROWS_WITH(spread(ew::Cca{.views = {.kernel = true}}, mine(samples), mine(samples)), mentions("one machine"));
  const ew::Matrix shifted = samples.topRows(std::array{101, 599, 300}.at(world.rank));
  CHECK_THROWS_WITH(spread(ew::Pls{}, mine(samples), shifted), mentions("shared out differently"));
}
