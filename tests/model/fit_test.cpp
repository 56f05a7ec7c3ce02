// What `fit` and a model promise, whatever the method.

#include <eigenweave/eigenweave.hpp>
#include <eigenweave/model/saving.hpp>

#include <future>
#include <string>

#include "support/catch.hpp"
#include "support/shapes.hpp"

#define ONE_OF_EACH_FAMILY ew::ClassicalMds, ew::KernelPca, ew::Isomap, ew::Lle, ew::DiffusionMap

namespace {

using ew::Index;
using ew::Matrix;

// The unnormalised Laplacian's eigenvectors, as a user would write it.
struct RatioCut {
  static constexpr std::string_view name = "ratio-cut";
  static constexpr ew::Geometry geometry = ew::Geometry::affinities;
  Index dimensions = 2;
  ew::Neighborhood graph = {};
  ew::Pieces pieces = ew::Pieces::automatic;

  static ew::PieceEmbedding embed(const ew::Piece& piece) {
    const std::vector<double> ones(piece.size(), 1);
    return ew::walk_modes(piece, ew::affinities_of(piece, ew::BinaryWeight{}), ones, ones);
  }
};

struct TwoNearest {
  ew::Neighbors operator()(const ew::Finder& find) const { return find.nearest(2); }
};

struct OpenCount {
  Index count = 3;
  ew::Neighbors operator()(const ew::Finder& find) const { return find.nearest(count); }
  static std::optional<OpenCount> with_neighbors(Index neighbors) { return OpenCount{neighbors}; }
};

struct Constant {
  double weight = 1;
  double operator()(const ew::Edge& /*edge*/) const { return weight; }
};

double manhattan(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                               [](double x, double y) { return std::abs(x - y); });
}

}  // namespace

TEMPLATE_TEST_CASE("every kind of input gives the same embedding and places new samples alike", "", ONE_OF_EACH_FAMILY,
                   ew::LaplacianEigenmaps, ew::Ltsa) {
  const Shape shape = sheet(330, 10, 1);
  const Matrix training = shape.samples.topRows(300);
  const auto model = ew::fit(TestType{}, training);
  const Matrix placed = model.transform(shape.samples);
  CHECK(relative_gap(placed.topRows(300), model.embedding()) < 1e-8);
  const Matrix to_training = distances_between(shape.samples, training);
  const Matrix nudged = model.transform((training.array() + 1e-4).matrix());
  CHECK(unexplained(nudged, model.embedding()) < 0.01);

  const auto agrees = [&](const auto& input, const auto& fresh) {
    const auto other = ew::fit(TestType{}, input);
    return std::max(relative_gap(other.embedding(), model.embedding()), relative_gap(other.transform(fresh), placed)) <
           1e-5;
  };
  const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> by_row = shape.samples;
  CHECK(agrees(by_row.topRows(300), by_row));
  CHECK(agrees(Eigen::SparseMatrix<double>(training.sparseView()), shape.samples));
  CHECK(agrees(training, Eigen::SparseMatrix<double>(shape.samples.sparseView())));
  CHECK(agrees(ew::distances(to_training.topRows(300)), to_training));

  const auto single = ew::fit(TestType{}, Eigen::MatrixXf(training.cast<float>()));
  STATIC_REQUIRE(std::is_same_v<decltype(single.embedding()), const Eigen::MatrixXf&>);
  CHECK(relative_gap(single.embedding().template cast<double>(), model.embedding()) < 1e-3);
}

TEMPLATE_TEST_CASE("a model owns its data, and comes back whole from an archive", "", ONE_OF_EACH_FAMILY) {
  const Matrix fresh = sheet(150, 4, 2).samples.bottomRows(30);
  const Matrix training = stacked(sheet(120, 4, 2).samples, sheet(40, 4, 2).samples.array() + 20);
  const Matrix among = distances_between(training, training);
  const Matrix to_training = distances_between(fresh, training);
  const auto survives = [](const auto& wrap, Matrix input, const Matrix& queries) {
    input.transposeInPlace();  // Row-major once transposed again, so that `fit` borrows it.
    const auto model = ew::fit(TestType{}, wrap(input.transpose()));
    const Matrix wanted = ew::fit(TestType{}, wrap(input.transpose())).transform(queries);
    input.setZero();
    const ew::Model<> restored(ew::restore(ew::to_archive(model.fitted())));
    CHECK(model.transform(queries) == wanted);
    CHECK(restored.transform(queries) == wanted);
    CHECK(restored.embedding() == model.embedding());
    CHECK(restored.report().notes == model.report().notes);
  };
  survives([](const auto& x) { return ew::as_input(x); }, training, fresh);
  survives([](const auto& x) { return ew::measured(x, ew::Metric::cosine); }, training, fresh);
  survives([](const auto& x) { return ew::distances(x); }, among, to_training);
}

TEMPLATE_TEST_CASE("standardize takes the columns' units out of the fit and of new samples", "", ONE_OF_EACH_FAMILY) {
  const Matrix raw = sheet(220, 4, 4).samples;
  const ew::Vector deviations = centered(raw.topRows(200)).colwise().norm() / std::sqrt(200.0);
  const Matrix unit = times(raw, deviations.cwiseInverse().asDiagonal());
  const Matrix mixed = times(raw, Eigen::Vector4d(1e6, 1, 1e-3, 7).asDiagonal());
  const auto wanted = ew::fit(TestType{}, unit.topRows(200));
  const auto model = ew::fit(TestType{.standardize = true}, mixed.topRows(200));
  const ew::Model<> restored(ew::restore(ew::to_archive(model.fitted())));
  CHECK(relative_gap(model.embedding(), wanted.embedding()) < 1e-5);
  CHECK(relative_gap(restored.transform(mixed), wanted.transform(unit)) < 1e-5);
  CHECK(relative_gap(model.transform(Eigen::SparseMatrix<double>(mixed.sparseView())), wanted.transform(unit)) < 1e-5);
  CHECK(model.report().notes == wanted.report().notes);
  CHECK_THROWS_WITH(model.transform(mixed.leftCols(3)), mentions("3 columns"));
}

TEMPLATE_TEST_CASE("a graph of nearest neighbours gives what its features give", "", ew::Isomap, ew::DiffusionMap) {
  const Matrix samples = sheet(300, 4, 3).samples;
  ew::Job job;
  const ew::Samples all(ew::view_of(samples), job);
  ew::Sparse graph = ew::transposed(ew::transposed(ew::Finder(all, job).nearest(10)));
  const auto model = ew::fit(TestType{}, ew::distances(ew::Data(graph)));
  CHECK(relative_gap(model.embedding(), ew::fit(TestType{}, samples).embedding()) < 1e-8);
  CHECK(ew::Model<>(ew::restore(ew::to_archive(model.fitted()))).transform(ew::Data(graph)) == model.embedding());
}

TEST_CASE("a radius gives a ring's own edges, and a lone new sample its nearest row") {
  const auto model = ew::fit(ew::LaplacianEigenmaps{.graph = {.radius = 0.08}}, ring(100));
  CHECK_THAT(model.eigenvalues()[1], WithinRel(1 - std::cos(2 * std::numbers::pi / 100), 1e-9));
  const Matrix far = 3 * ring(100).topRows(1);
  CHECK(relative_gap(model.transform(far), model.embedding().topRows(1)) < 0.01);
  CHECK_THAT(model.distance_to_training(far)[0], WithinRel(2, 1e-12));
}

TEST_CASE("a method, an edge rule, a weight rule and a metric written outside the library work through fit") {
  const double wave = 2 - 2 * std::cos(2 * std::numbers::pi / 100);
  CHECK_THAT(ew::fit(RatioCut{.graph = {.neighbors = 2}}, ring(100)).eigenvalues()[0], WithinRel(wave, 1e-9));

  const auto model = ew::fit(ew::BasicLaplacianEigenmaps<TwoNearest, Constant>{.kernel = {4}}, ring(100));
  CHECK_THAT(model.eigenvalues()[0], WithinRel(wave / 2, 1e-9));
  CHECK_THAT(model.embedding().squaredNorm(), WithinRel(2 / 8.0, 1e-9));
  CHECK_THAT(model.transform(ring(200)).row(1).norm(), WithinRel(model.embedding().row(0).norm(), 0.01));

  const ew::Archive saved = ew::to_archive(model.fitted());
  CHECK_THROWS_WITH(ew::restore(saved), mentions("your own edge rule"));
  CHECK_THROWS_WITH(ew::restore(saved, {.edges = TwoNearest{}}), mentions("your own weight rule"));
  CHECK(ew::Model<>(ew::restore(saved, {TwoNearest{}, Constant{4}})).transform(ring(200)) ==
        model.transform(ring(200)));

  const Matrix samples = sheet(200, 5, 4).samples;
  const auto own = ew::fit(ew::Isomap{}, ew::measured(samples.topRows(180), manhattan));
  const auto built_in = ew::fit(ew::Isomap{}, ew::measured(samples.topRows(180), ew::Metric::manhattan));
  CHECK(relative_gap(own.transform(samples), built_in.transform(samples)) < 1e-9);
  CHECK(relative_gap(own.embedding(), ew::fit(ew::Isomap{}, samples.topRows(180)).embedding()) > 0.1);
}

TEST_CASE("a user's edge rule that leaves its count open gets more neighbours when it needs them") {
  const Shape shape = sheet(300, 3, 2);
  const auto model = ew::fit(ew::BasicLtsa<OpenCount>{}, shape.samples);
  CHECK(std::stoi(model.report().choices.at("neighbors")) > 3);
  CHECK(unexplained(model.embedding(), shape.truth) < 0.01);
}

TEMPLATE_TEST_CASE("objects of any type are embedded by their distance", "", ONE_OF_EACH_FAMILY) {
  std::vector<std::string> words;
  for (std::size_t length = 0; length < 120; length += 2) words.emplace_back(length, 'a');
  const auto edits = [](const std::string& a, const std::string& b) { return std::abs(std::ssize(a) - std::ssize(b)); };
  const auto model = ew::fit(TestType{.dimensions = 1}, ew::objects(words, edits));
  CHECK(order_agreement(model.embedding(), ew::Vector::LinSpaced(60, 0, 1)) > 0.97);
  const double between = model.transform(ew::objects(std::vector{std::string(41, 'a')}))(0, 0);
  CHECK((between - model.embedding()(20, 0)) * (between - model.embedding()(21, 0)) < 0);
  CHECK_THROWS_WITH(model.transform(ew::objects(std::vector{1, 2})), mentions("another type"));
}

TEMPLATE_TEST_CASE("fits and transforms may run at the same time", "", ONE_OF_EACH_FAMILY) {
  const Matrix samples = sheet(500, 30, 5).samples;
  const Matrix training = samples.topRows(400);
  const auto shared = ew::fit(TestType{}, training);
  std::vector<std::future<Matrix>> results;
  for (int i = 0; i < 4; ++i) {
    results.push_back(std::async(
        std::launch::async, [&, i] { return (i < 2 ? shared : ew::fit(TestType{}, training)).transform(samples); }));
  }
  for (auto& result : results) CHECK(relative_gap(result.get(), shared.transform(samples)) < 1e-9);
}

TEMPLATE_TEST_CASE("progress names the stages, and a stop or an exception ends the fit", "", ew::KernelPca, ew::Isomap,
                   ew::Lle) {
  const Matrix samples = sheet(300, 4, 6).samples;
  std::vector<std::string> stages;
  const auto record = [&](const ew::Progress& progress) { stages.emplace_back(progress.stage); };
  const ew::Report report = ew::fit(TestType{}, samples, {.progress = record}).report();
  REQUIRE(report.stages.size() >= 4);
  for (const ew::StageTime& time : report.stages) CHECK(std::ranges::count(stages, time.stage) > 0);
  CHECK(std::ranges::max(report.solver.residuals) < 1e-8);
  CHECK(report.solver.eigengap > 0.01);

  std::stop_source source;
  const auto stop_at_solve = [&](const ew::Progress& progress) {
    if (progress.stage == "solve") source.request_stop();
  };
  CHECK_THROWS_AS(ew::fit(TestType{}, samples, {.progress = stop_at_solve, .stop = source.get_token()}), ew::Cancelled);

  std::atomic<int> calls = 0;
  const auto failing = [&](std::span<const double> a, std::span<const double> b) {
    if (++calls > 20'000) throw std::domain_error("from the metric");
    return manhattan(a, b);
  };
  CHECK_THROWS_AS(ew::fit(TestType{}, ew::measured(samples, failing), {.threads = 4}), std::domain_error);
}

TEMPLATE_TEST_CASE("a job beyond the memory limit is refused with its remedy, which then works", "", ew::Isomap,
                   ew::KernelPca) {
  const Matrix samples = sheet(3000, 3, 7).samples;
  const ew::Context tight{.memory_limit = 8'000'000};
  CHECK_THROWS_AS(ew::fit(TestType{}, samples, tight), ew::TooLarge);
  CHECK_THROWS_WITH(ew::fit(TestType{}, samples, tight), mentions(" MB") && mentions("landmarks"));
  CHECK(ew::fit(TestType{.landmarks = 50}, samples, tight).embedding().rows() == 3000);
}
