#include <eigenweave/eigenweave.hpp>

#include "support/catch.hpp"
#include "support/shapes.hpp"

#define FIRST_FOUR ew::Isomap, ew::Lle, ew::DiffusionMap, ew::LaplacianEigenmaps
#define GRAPH_METHODS FIRST_FOUR, ew::Ltsa, ew::HessianLle, ew::ModifiedLle
#define ALL_METHODS GRAPH_METHODS, ew::ClassicalMds, ew::KernelPca

namespace {

using ew::Index;
using ew::Matrix;

bool has_note(const ew::Report& report, const std::string& words) {
  return std::ranges::any_of(report.notes,
                             [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

Matrix lifted(Matrix samples, double height) {
  samples.col(2).array() += height;
  return samples;
}

Matrix grid(Index side) {
  return Matrix::NullaryExpr(side * side, 2, [&](Index i, Index j) { return j == 0 ? i / side : i % side; })
      .cast<double>();
}

Matrix with_clumps(const Shape& curve) {
  Matrix samples = curve.samples;
  for (const Index row : {40, 100, 160}) {
    samples = stacked(samples, (1e-3 * ew::to_eigen(normal_matrix(12, 3, row))).rowwise() + curve.samples.row(row));
  }
  return samples;
}

Eigen::SparseMatrix<double> paths_of_lengths(std::initializer_list<int> lengths) {
  std::vector<Eigen::Triplet<double>> edges;
  int size = 0;
  for (const int length : lengths) {
    for (int i = 1; i < length; ++i) edges.emplace_back(size + i - 1, size + i, 1);
    size += length;
  }
  Eigen::SparseMatrix<double> graph(size, size);
  graph.setFromTriplets(edges.begin(), edges.end());
  return graph;
}

}  // namespace

TEMPLATE_TEST_CASE("two pieces keep their shape and do not overlap", "", GRAPH_METHODS) {
  const Shape first = helix(200, 1);
  const Shape second = helix(150, 2);
  const Matrix samples = stacked(first.samples, lifted(second.samples, 30));
  const auto model = ew::fit(TestType{.dimensions = 1}, samples);
  const Matrix& axes = model.embedding();
  CHECK(model.report().pieces == 2);
  CHECK(model.report().piece_of_row.front() == 0);
  CHECK(model.report().piece_of_row.back() == 1);
  CHECK(order_agreement(axes.topRows(200), first.truth) > 0.98);
  CHECK(order_agreement(axes.bottomRows(150), second.truth) > 0.98);
  CHECK(distances_between(axes.topRows(200), axes.bottomRows(150)).minCoeff() > 0.01 * axes.topRows(200).maxCoeff());
  CHECK(relative_gap(model.transform((samples.array() + 1e-7).matrix()), axes) < 0.02);
  CHECK_THROWS_WITH(ew::fit(TestType{.pieces = ew::Pieces::error}, samples), mentions("2 pieces"));
}

TEMPLATE_TEST_CASE("many pieces, some smaller than d, are all kept apart", "", ew::Isomap, ew::DiffusionMap,
                   ew::LaplacianEigenmaps) {
  const auto graph = paths_of_lengths({40, 1, 2, 9, 1, 3, 20, 1});
  const auto model = ew::fit(TestType{.dimensions = 3}, ew::distances(graph));
  REQUIRE(model.report().pieces == 8);
  const Matrix apart = distances_between(model.embedding(), model.embedding());
  double least = HUGE_VAL;
  for (Index i = 0; i < apart.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      if (model.report().piece_of_row[i] != model.report().piece_of_row[j]) least = std::min(least, apart(i, j));
    }
  }
  CHECK(least > 0.01 * apart.maxCoeff());
  CHECK(order_agreement(model.embedding().topRows(40), ew::Vector::LinSpaced(40, 0, 1)) > 0.99);
  CHECK(model.transform(graph) == model.embedding());
}

TEST_CASE("Isomap bridges many pieces along their spanning tree") {
  const Matrix line =
      Matrix::NullaryExpr(120, 1, [](Index i, Index /*j*/) { return (i / 6) * (i / 6 + 30) + i % 6; }).cast<double>();
  const auto model = ew::fit(ew::Isomap{.dimensions = 1, .graph = {.neighbors = 3}}, line);
  CHECK(model.report().pieces == 20);
  CHECK(relative_gap(model.embedding(), centered(line)) < 1e-10);
}

TEMPLATE_TEST_CASE("copies cannot fill a neighbourhood, and get equal coordinates", "", GRAPH_METHODS) {
  const Shape curve = helix(80, 3);
  std::vector<ew::Vertex> rows(std::size_t{80} * 12);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<ew::Vertex>(i % 80);
  const Matrix once = ew::fit(TestType{.dimensions = 1}, curve.samples).embedding();
  CHECK(ew::fit(TestType{.dimensions = 1}, rows_of(curve.samples, rows)).embedding() == rows_of(once, rows));
  CHECK(order_agreement(once, curve.truth) > 0.99);
}

TEMPLATE_TEST_CASE("tight clumps do not take over a curve", "", GRAPH_METHODS) {
  const Shape curve = helix(200, 4);
  CHECK(order_agreement(ew::fit(TestType{.dimensions = 1}, with_clumps(curve)).embedding().topRows(200), curve.truth) >
        0.98);
}

TEMPLATE_TEST_CASE("long closed groups on a coil are not joined to the next turn", "", ew::Lle, ew::Ltsa) {
  int repaired = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    ew::Random random(seed);
    Shape coil{Matrix(2000, 3), Matrix(2000, 1)};
    for (Index i = 0; i < 2000; ++i) {
      const double along = coil.truth(i) = 30 * random.uniform();
      coil.samples.row(i) << std::cos(along), std::sin(along), 0.15 * along;
    }
    const auto model = ew::fit(TestType{.dimensions = 1}, coil.samples);
    if (model.report().pieces > 1 || !has_note(model.report(), "outside themselves")) continue;
    CHECK(order_agreement(model.embedding(), coil.truth) > 0.99);
    ++repaired;
  }
  CHECK(repaired > 0);
}

TEMPLATE_TEST_CASE("flat data that hinges on a few rows gets more neighbours", "", ew::Ltsa, ew::HessianLle) {
  // Only the corners of two squares are each other's neighbours, so the squares can move against each other.
  const Matrix square = grid(8) + 0.02 * ew::to_eigen(normal_matrix(64, 2, 1));
  const Matrix flat = stacked(square, square.array() + 8.8);
  const auto model = ew::fit(TestType{}, flat);
  CHECK(has_note(model.report(), "did not fix"));
  CHECK(unexplained(model.embedding(), flat) < 1e-6);
  CHECK(has_note(ew::fit(TestType{.graph = {.neighbors = 10}}, flat).report(), "use more neighbors"));
}

TEMPLATE_TEST_CASE("affinities of far clusters are pieces, in any units", "", ew::DiffusionMap,
                   ew::LaplacianEigenmaps) {
  const Matrix samples = stacked(helix(50, 1).samples, lifted(helix(40, 2).samples, 5));
  const Matrix kernel = (-8 * distances_between(samples, samples).cwiseAbs2()).array().exp();
  const auto model = ew::fit(TestType{}, ew::affinities(kernel));
  CHECK(model.report().pieces == 2);
  CHECK(order_agreement(model.embedding().topRows(50), helix(50, 1).truth) > 0.99);
  for (const double unit : {1e300, 1e-290}) {
    CHECK(relative_gap(ew::fit(TestType{}, ew::affinities(kernel * unit)).eigenvalues(), model.eigenvalues()) < 1e-9);
  }
}

TEST_CASE("rounding on one row's diagonal does not merge other rows") {
  const Matrix samples = stacked(helix(100, 3).samples, Matrix::Constant(1, 3, 1e6));
  Matrix distances = distances_between(samples, samples);
  const Matrix wanted = ew::fit(ew::DiffusionMap{}, ew::distances(distances)).embedding();
  distances(100, 100) = 1;
  CHECK(ew::fit(ew::DiffusionMap{}, ew::distances(distances)).embedding() == wanted);
}

TEST_CASE("new samples stay near a tiny fit, whose modes one step wipes out") {
  const Matrix samples = ew::to_eigen(normal_matrix(12, 10, GENERATE(1, 2, 3)));
  const auto model = ew::fit(ew::LaplacianEigenmaps{}, samples);
  CHECK(model.transform((samples.array() + 1e-9).matrix()).norm() < 3 * model.embedding().norm());
}

TEMPLATE_TEST_CASE("an outlier that takes an axis gets a note", "", ew::ClassicalMds, ew::KernelPca, ew::Isomap) {
  CHECK(
      has_note(ew::fit(TestType{}, stacked(sheet(300, 3, 5).samples, Matrix::Constant(1, 3, 1e3))).report(), "apart"));
}

TEMPLATE_TEST_CASE("one far outlier does not take an axis", "", ew::DiffusionMap, ew::LaplacianEigenmaps) {
  const Shape shape = sheet(600, 3, 5);
  const Matrix axes = ew::fit(TestType{}, stacked(shape.samples, Matrix::Constant(1, 3, 60))).embedding();
  CHECK(axes.row(600).cwiseAbs2().cwiseQuotient(axes.colwise().squaredNorm()).maxCoeff() < 0.05);
  CHECK(order_agreement(axes.topRows(600), shape.truth) > 0.95);
}

TEMPLATE_TEST_CASE("rows that are nobody's neighbour leave the sheet flat", "", ew::Ltsa, ew::HessianLle,
                   ew::ModifiedLle) {
  const Shape shape = sheet(800, 3, 6);
  const Matrix strays = shape.samples.topRows(5) + 0.4 * centered(shape.samples).topRows(5);
  const auto model = ew::fit(TestType{.graph = {.neighbors = 14}}, stacked(shape.samples, strays));
  CHECK(unexplained(model.embedding().topRows(800), shape.truth) < 0.05);
}

TEMPLATE_TEST_CASE("shift, rotation, units, row order and threads change nothing", "", ALL_METHODS) {
  const std::uint64_t seed = GENERATE(7, 8);
  const Matrix samples = sheet(400, 30, seed).samples;
  const auto shape_of = [](const Matrix& input, int threads = 2) -> Matrix {
    const Matrix axes = ew::fit(TestType{}, input, {.threads = threads}).embedding();
    return axes / axes.maxCoeff();
  };
  const Matrix wanted = shape_of(samples);
  CHECK(shape_of(samples) == wanted);
  CHECK(relative_gap(shape_of(samples, 1), wanted) < 1e-7);
  CHECK(relative_gap(shape_of(samples.array() + 1e6), wanted) < 1e-5);
  CHECK(relative_gap(shape_of(times(samples, random_rotation(30, seed))), wanted) < 1e-5);
  CHECK(relative_gap(shape_of(samples * 1e-200), wanted) < 1e-5);
  CHECK(relative_gap(shape_of(samples * 1e200), wanted) < 1e-5);
  CHECK(relative_gap(shape_of(samples.colwise().reverse()).colwise().reverse(), wanted) < 1e-5);
}

TEMPLATE_TEST_CASE("a ring stays round, and one axis of it gets a note", "", FIRST_FOUR, ew::ClassicalMds,
                   ew::KernelPca) {
  CHECK(unexplained(ew::fit(TestType{}, ring(1200)).embedding(), ring(1200)) < 1e-6);
  CHECK(has_note(ew::fit(TestType{.dimensions = 1}, ring(400)).report(), "repeated"));
}

TEMPLATE_TEST_CASE("a grid full of ties is recovered", "", ew::Isomap, ew::DiffusionMap, ew::Ltsa, ew::HessianLle,
                   ew::ModifiedLle) {
  CHECK(unexplained(ew::fit(TestType{}, grid(25)).embedding(), grid(25)) < 0.03);
}

TEMPLATE_TEST_CASE("points on a line have one axis, and the rest are zero", "", ew::ClassicalMds, ew::Isomap) {
  const Index rows = GENERATE(300, 1200);
  const Matrix along = helix(rows, 9).truth;
  const auto model = ew::fit(TestType{.dimensions = 3}, times(along, Eigen::RowVector3d(1, 2, 2)));
  CHECK(unexplained(model.embedding().leftCols(1), along) < 1e-9);
  CHECK(model.embedding().rightCols(2).isZero(0));
  CHECK(has_note(model.report(), "zero"));
}

TEMPLATE_TEST_CASE("three rows are enough", "", ALL_METHODS) {
  const Matrix samples = Eigen::Vector3d(0, 1, 2.5);
  const auto model = ew::fit(TestType{.dimensions = 1}, samples);
  CHECK(order_agreement(model.embedding(), samples) > 0.999);
  CHECK(relative_gap(model.transform(samples), model.embedding()) < 1e-9);
  CHECK(model.transform(Matrix::Constant(1, 1, 1.2)).allFinite());
}

TEST_CASE("distances of no Euclidean shape lose only their negative axis") {
  Eigen::Matrix<std::uint8_t, 4, 4> star;
  star << 0, 100, 100, 100, 100, 0, 200, 200, 100, 200, 0, 200, 100, 200, 200, 0;
  const auto model = ew::fit(ew::ClassicalMds{.dimensions = 3}, ew::distances(star));
  CHECK(relative_gap(model.embedding().colwise().squaredNorm(), Eigen::RowVector3d(2e4, 2e4, 0)) < 1e-12);
  CHECK_THAT(model.report().figures.at("negative_share")[0], WithinRel(0.25 / 4.25, 1e-9));
  CHECK(has_note(model.report(), "zero"));
}

TEMPLATE_TEST_CASE("a column that decides every distance gets a note", "", ew::ClassicalMds, ew::Isomap,
                   ew::KernelPca) {
  Matrix samples = sheet(100, 8, 10).samples;
  samples.col(4) = ew::Vector::LinSpaced(100, 1.7e9, 1.8e9);
  CHECK(has_note(ew::fit(TestType{}, samples).report(), "column 5"));
}

TEMPLATE_TEST_CASE("bad samples are refused by name", "", ALL_METHODS) {
  Matrix samples = sheet(40, 3, 11).samples;
  const auto model = ew::fit(TestType{}, samples);
  CHECK_THROWS_WITH(ew::fit(TestType{.dimensions = 60}, samples), mentions("1 to 39"));
  CHECK_THROWS_WITH(ew::fit(TestType{.dimensions = 0}, samples), mentions("1 to 39"));
  CHECK_THROWS_WITH(ew::fit(TestType{}, Matrix(Matrix::Ones(40, 3))), mentions("equal"));
  CHECK_THROWS_WITH(ew::fit(TestType{}, Matrix(0, 3)), mentions("no rows"));
  CHECK_THROWS_WITH(model.transform(samples.leftCols(2)), mentions("2 columns"));
  samples(26, 1) = std::nan("");
  CHECK_THROWS_WITH(ew::fit(TestType{}, samples), mentions("row 27, column 2"));
  CHECK_THROWS_WITH(model.transform(samples), mentions("row 27, column 2"));
}

TEMPLATE_TEST_CASE("bad distances are refused by their entry", "", ew::ClassicalMds, ew::Isomap, ew::Lle) {
  const Matrix samples = sheet(40, 3, 12).samples;
  const Matrix good = distances_between(samples, samples);
  const auto fit_with = [&](double entry, double opposite) {
    Matrix bad = good;
    bad(3, 7) = entry;
    bad(7, 3) = opposite;
    return ew::fit(TestType{}, ew::distances(bad));
  };
  CHECK_THROWS_WITH(fit_with(9, 1), mentions("not symmetric: row 4, column 8"));
  CHECK_THROWS_WITH(fit_with(-1, -1), mentions("row 4, column 8") && mentions("negative"));
  CHECK_THROWS_WITH(fit_with(1, HUGE_VAL), mentions("row 8, column 4"));
  CHECK_THROWS_WITH(ew::fit(TestType{}, ew::distances((-good).array().exp())), mentions("diagonal"));
  CHECK_THROWS_WITH(ew::fit(TestType{}, ew::distances(good.topRows(30))), mentions("square"));
}

TEST_CASE("options out of range, and combinations with no meaning, are refused") {
  const Matrix samples = sheet(40, 3, 13).samples;
  const auto graph = paths_of_lengths({20, 20});
  CHECK_THROWS_WITH(ew::fit(ew::Lle{.graph = {.neighbors = 40}}, samples), mentions("1 to 39"));
  CHECK_THROWS_WITH(ew::fit(ew::HessianLle{.graph = {.neighbors = 5}}, samples), mentions("at least 6"));
  CHECK_THROWS_WITH(ew::fit(ew::Isomap{.graph = {.radius = 1e-9}}, samples), mentions("radius"));
  CHECK_THROWS_WITH(ew::fit(ew::Isomap{.landmarks = 2}, samples), mentions("landmarks"));
  CHECK_THROWS_WITH(ew::fit(ew::DiffusionMap{.time = -1}, samples), mentions("time"));
  CHECK_THROWS_WITH(ew::fit(ew::DiffusionMap{.kernel = {.width = 0.01}}, samples), mentions("larger width"));
  CHECK_THROWS_WITH(ew::fit(ew::DiffusionMap{.kernel = {.width = 1}}, ew::affinities(graph)), mentions("no meaning"));
  CHECK_THROWS_WITH(ew::fit(ew::Isomap{}, ew::affinities(graph)), mentions("needs distances"));
  CHECK_THROWS_WITH(ew::fit(ew::Isomap{.pieces = ew::Pieces::bridge}, ew::distances(graph)), mentions("bridged"));
  CHECK_THROWS_WITH(ew::fit(ew::Lle{}, ew::distances(graph)), mentions("among each sample's neighbors"));
  CHECK_THROWS_WITH(ew::fit(ew::ClassicalMds{}, ew::distances(graph)), mentions("every distance"));
}
