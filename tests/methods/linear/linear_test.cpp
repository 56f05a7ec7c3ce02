#include <eigenweave/methods/linear/lda.hpp>
#include <eigenweave/methods/linear/lpp.hpp>
#include <eigenweave/methods/linear/mfa.hpp>
#include <eigenweave/methods/linear/npe.hpp>
#include <eigenweave/methods/linear/pca.hpp>
#include <eigenweave/model/saving.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"
#include "support/reference.hpp"

namespace {

// The rows that pass `allowed`, nearest to row i first.
std::vector<ew::Vertex> nearest_to(ew::Index i, const ew::Matrix& distances, std::size_t count,
                                   ew::FunctionRef<bool(ew::Vertex)> allowed) {
  std::vector<ew::Vertex> rows = ew::all_rows(distances.rows());
  std::erase_if(rows, [&](ew::Vertex j) { return j == i || !allowed(j); });
  std::sort(rows.begin(), rows.end(), [&](ew::Vertex a, ew::Vertex b) { return distances(i, a) < distances(i, b); });
  rows.resize(count);
  return rows;
}

ew::Matrix adjacency(const ew::Matrix& distances, std::size_t count,
                     ew::FunctionRef<bool(ew::Index, ew::Vertex)> allowed) {
  ew::Matrix edges = ew::Matrix::Zero(distances.rows(), distances.rows());
  for (ew::Index i = 0; i < edges.rows(); ++i) {
    for (const ew::Vertex j : nearest_to(i, distances, count, [&](ew::Vertex row) { return allowed(i, row); }))
      edges(i, j) = edges(j, i) = 1;
  }
  return edges;
}

ew::Matrix degrees_of(const ew::Matrix& weights) { return weights.rowwise().sum().asDiagonal(); }

// The model must solve X' objective X w = lambda X' constraint X w, at the given end.
void check_pencil(const ew::Model<>& model, const ew::Matrix& samples, const ew::Matrix& objective,
                  const ew::Matrix& constraint, ew::End end) {
  const ew::Matrix x = centered(samples);
  auto [values, vectors] =
      reference_pairs(inner_products(x, times(objective, x)), inner_products(x, times(constraint, x)));
  if (end == ew::End::largest) {
    values.reverseInPlace();
    vectors.rowwise().reverseInPlace();
  }
  CHECK(relative_gap(model.eigenvalues(), values.head(2)) < 1e-9);
  CHECK(unexplained(model.embedding(), times(x, vectors.leftCols(2))) < 1e-12);
}

struct LeastVariance {
  static constexpr std::string_view name = "least-variance";
  ew::Index dimensions = 1;
  double energy = 1;

  static ew::Quotient problem(const ew::Features& x) {
    return {.objective = x.scatter(), .constraint = ew::Form::identity(x.cols()), .end = ew::End::smallest};
  }
};

using Fit = std::function<ew::Model<>(const ew::Input&)>;

std::vector<Fit> every_method() {
  const auto fit_of = [](auto method) -> Fit {
    return [method](const ew::Input& input) { return ew::fit(method, input); };
  };
  return {fit_of(ew::Pca{}), fit_of(ew::Lda{}), fit_of(ew::Lpp{}), fit_of(ew::Npe{}), fit_of(ew::Mfa{})};
}

}  // namespace

TEST_CASE("PCA is the SVD of the centred data, for every shape and storage") {
  const auto [rows, cols] = GENERATE(std::pair(80, 7), std::pair(12, 90), std::pair(320, 310), std::pair(310, 320));
  const ew::Matrix samples = mostly_zero(rows, cols, 1);
  const ReferenceSvd svd = reference_svd(centered(samples));
  const ew::Vector values = svd.values.head(3);
  const ew::Matrix wanted = signed_columns(times(svd.left.leftCols(3), values.asDiagonal()));
  for (const auto& model :
       {ew::fit(ew::Pca{.dimensions = 3}, samples), ew::fit(ew::Pca{.dimensions = 3}, as_sparse(samples))}) {
    CHECK(relative_gap(model.embedding(), wanted) < 1e-7);
    CHECK(relative_gap(model.eigenvalues(), values.cwiseAbs2()) < 1e-9);
    CHECK_THAT(model.report().figures.at("variance_share")[0],
               WithinRel(values(0) * values(0) / centered(samples).squaredNorm(), 1e-9));
  }
}

TEST_CASE("PCA of many columns gives the same axes whether it iterates or forms their products") {
  const auto [rows, cols] = GENERATE(std::pair(700, 600), std::pair(600, 700));
  ew::Array<double> strong = normal_matrix(rows, 4, 1);
  ew::scale_columns(strong, std::vector{9.0, 7.0, 2.0, 1.0});
  ew::Array<double> by_row = normal_matrix(rows, cols, 2);
  ew::multiply_add(1.0, strong, normal_matrix(4, cols, 3), by_row, ew::Job());
  for (double& entry : by_row.values()) entry += 1000;
  const ew::Data samples(std::move(by_row));
  const ew::Matrix by_column = ew::to_eigen(samples.dense<double>()->view);
  const auto formed = ew::fit(ew::Pca{.dimensions = 100}, samples);
  for (const auto& iterated : {ew::fit(ew::Pca{}, samples), ew::fit(ew::Pca{}, by_column)}) {
    CHECK(relative_gap(iterated.embedding(), formed.embedding().leftCols(2)) < 1e-8);
  }
}

TEST_CASE("a projection names a new value that is not finite, even in a column of no weight") {
  ew::Matrix samples = ew::to_eigen(normal_matrix(30, 3, 1));
  samples.col(1).setConstant(2);
  const auto model = ew::fit(ew::Pca{.standardize = true}, samples);
  samples(4, 1) = GENERATE(NAN, HUGE_VAL);
  CHECK_THROWS_WITH(model.transform(samples), mentions("row 5, column 2"));
  CHECK_THROWS_WITH(model.transform(as_sparse(samples)), mentions("row 5, column 2"));
}

TEST_CASE("PCA keeps floats, standardises on request, and pads missing axes") {
  const ew::Matrix samples = noise(50, 3, 1);
  const Eigen::MatrixXf single = ew::fit(ew::Pca{}, samples.cast<float>()).embedding();
  CHECK(relative_gap(single.cast<double>(), ew::fit(ew::Pca{}, samples).embedding()) < 1e-5);
  const ew::Matrix odd = times(samples, Eigen::Vector3d(1e9, 1, 1e-9).asDiagonal());
  const ew::Pca standardizing{.standardize = true};
  CHECK(relative_gap(ew::fit(standardizing, odd).embedding(), ew::fit(standardizing, samples).embedding()) < 1e-10);
  const auto swamped = ew::fit(ew::Pca{}, odd);
  CHECK_THAT(swamped.report().notes.at(0), mentions("column 1"));
  CHECK(unexplained(swamped.embedding(), samples.col(1)) < 1e-10);

  const auto line = ew::fit(ew::Pca{}, times(samples.col(0), ew::Matrix{{1e9, 0.3, 0, -2}}));
  CHECK(line.embedding().col(1).isZero(0));
  CHECK_THAT(line.report().notes.back(), mentions("only 1 of the 2"));
}

TEST_CASE("a projection measures how far a sample is from the training rows") {
  const ew::Matrix rotation = random_rotation(4, 1);
  ew::Matrix flat = 100 * noise(30, 4, 2);
  flat.rightCols(2).setZero();
  ew::Matrix moved = flat;
  moved.col(0).array() += 3e-2;
  moved.col(3).array() += 4e-2;
  const auto training = times(flat, rotation);
  const ew::Vector wanted = ew::Vector::Constant(30, 5e-2);
  CHECK(relative_gap(ew::fit(ew::Pca{}, training).distance_to_training(times(moved, rotation)), wanted) < 1e-5);
  CHECK(relative_gap(ew::fit(ew::Lpp{}, training).distance_to_training(times(moved, rotation)), wanted) < 1e-5);
}

TEST_CASE("each graph method solves its own pencil") {
  const auto labels = classes_in_turn(62, 4);
  const ew::Matrix samples = blobs(labels, 5, 1, 1);
  const ew::Matrix distances = distances_between(samples, samples);
  const ew::Matrix identity = ew::Matrix::Identity(62, 62);
  const auto anyone = [](ew::Index /*i*/, ew::Vertex /*j*/) { return true; };
  const auto akin = [&](ew::Index i, ew::Vertex j) { return labels[i] == labels[j]; };

  SECTION("LDA") {
    ew::Matrix means(62, 62);
    for (int i = 0; i < 62; ++i) {
      for (int j = 0; j < 62; ++j)
        means(i, j) = akin(i, j) ? 1.0 / static_cast<double>(std::count(labels.begin(), labels.end(), labels[i])) : 0;
    }
    const auto model = ew::fit(ew::Lda{}, ew::labelled(samples, labels));
    check_pencil(model, samples, means, identity - means, ew::End::largest);
    const ew::Matrix within = times(identity - means, model.embedding());
    CHECK(relative_gap(inner_products(within, within), 58 * ew::Matrix::Identity(2, 2)) < 1e-10);
    CHECK(model.report().notes.empty());
  }
  SECTION("LPP") {
    const double width_squared = distances.squaredNorm() / (62 * 61);
    const ew::Matrix weights =
        adjacency(distances, 5, anyone).array() * (-distances.array().square() / width_squared).exp();
    check_pencil(ew::fit(ew::Lpp{.energy = 1, .ridge = 0}, samples), samples, weights, degrees_of(weights),
                 ew::End::largest);
  }
  SECTION("NPE") {
    ew::Job job;
    const ew::Samples points(ew::view_of(samples), job);
    const ew::Finder find(points, job);
    const ew::Matrix errors = identity - ew::to_eigen(ew::to_dense(ew::reconstruction_weights(find, find.nearest(4))));
    check_pencil(ew::fit(ew::Npe{.graph = {.neighbors = 4}, .energy = 1}, samples), samples,
                 inner_products(errors, errors), identity, ew::End::smallest);
  }
  SECTION("MFA") {
    const ew::Matrix intrinsic = adjacency(distances, 5, akin);
    const ew::Matrix penalty = adjacency(distances, 20, [&](ew::Index i, ew::Vertex j) { return !akin(i, j); });
    check_pencil(ew::fit(ew::Mfa{.energy = 1, .ridge = 0}, ew::labelled(samples, labels)), samples,
                 degrees_of(intrinsic) - intrinsic, degrees_of(penalty) - penalty, ew::End::smallest);
  }
  SECTION("a user's method") {
    const ew::Matrix last = ew::fit(ew::Pca{.dimensions = 5}, samples).embedding().col(4);
    CHECK(unexplained(ew::fit(LeastVariance{}, samples).embedding(), last) < 1e-12);
  }
}

TEST_CASE("LDA with more columns than rows is ridged, and says so") {
  const auto labels = classes_in_turn(60, 2);
  const ew::Matrix samples = blobs(labels, 80, 1, 1);
  const auto model = ew::fit(ew::Lda{.dimensions = 1}, ew::labelled(samples.topRows(20), std::span(labels).first(20)));
  CHECK_THAT(model.report().notes.at(0), mentions("ridge"));
  const ew::Matrix mapped = model.transform(samples);
  for (int i = 2; i < 60; ++i) CHECK(mapped(i) * mapped(i % 2) > 0);
}

TEST_CASE("linear embeddings do not depend on rotation, units, offsets, copies or storage") {
  const auto labels = classes_in_turn(90, 3);
  const ew::Matrix samples = blobs(labels, 6, 1, GENERATE(1, 2));
  const auto copies = classes_in_turn(900, 90);
  for (const Fit& fit : every_method()) {
    const ew::Model<> model = fit(ew::labelled(samples, labels));
    INFO(model.report().method);
    const ew::Matrix& wanted = model.embedding();
    CHECK(relative_gap(ew::Model<>(ew::restore(ew::to_archive(model.fitted()))).transform(samples), wanted) < 1e-12);
    CHECK(relative_gap(fit(ew::labelled(as_sparse(samples), labels)).embedding(), wanted) < 1e-9);
    const ew::Matrix repeated = fit(ew::labelled(rows_of(samples, copies), classes_in_turn(900, 3))).embedding();
    CHECK(unexplained(repeated.topRows(90), wanted) < 1e-12);
    for (const double unit : {0x1p-700, 0x1p700}) {
      const ew::Matrix moved = unit * (times(samples, random_rotation(6, 3)).array() + 1e8);
      const ew::Matrix found = fit(ew::labelled(moved, labels)).embedding();
      CHECK(relative_gap(found / found.maxCoeff(), wanted / wanted.maxCoeff()) < 1e-6);
    }
  }
}

TEST_CASE("the pieces of a linear method's graph are counted") {
  const ew::Matrix samples = blobs(classes_in_turn(60, 3), 4, 0.01, 1);
  CHECK(ew::fit(ew::Lpp{}, samples).report().pieces == 3);
  CHECK(ew::fit(ew::Npe{}, samples).report().pieces == 3);
}

TEST_CASE("a radius is in the units of the input") {
  const ew::Matrix samples = noise(80, 3, 1);
  const auto embed = [&](double unit) {
    return ew::fit(ew::Lpp{.graph = {.radius = unit}}, unit * samples).embedding();
  };
  CHECK(relative_gap(embed(1000), embed(1)) < 1e-9);
}

TEST_CASE("linear methods refuse what has no meaning for them") {
  const ew::Matrix samples = noise(20, 3, 1);
  CHECK_THROWS_WITH(ew::fit(ew::Pca{}, ew::distances(samples)), mentions("distances"));
  CHECK_THROWS_WITH(ew::fit(ew::Lpp{}, ew::measured(samples, ew::Metric::cosine)), mentions("cosine"));
  CHECK_THROWS_WITH(ew::fit(ew::Pca{}, ew::Matrix::Constant(9, 2, 0.1)), mentions("equal"));
  CHECK_THROWS_WITH(ew::fit(ew::Pca{.dimensions = 30}, samples), mentions("1 to 19"));
  CHECK_THROWS_WITH(ew::fit(ew::Lda{}, samples), mentions("labels"));
  CHECK_THROWS_WITH(ew::fit(ew::Lda{}, ew::labelled(samples, classes_in_turn(20, 1))), mentions("two classes"));
  CHECK_THROWS_WITH(ew::fit(ew::Mfa{}, ew::labelled(samples, classes_in_turn(20, 20))), mentions("two distinct rows"));
  CHECK_THROWS_WITH(ew::fit(ew::Npe{.graph = {.neighbors = 20}}, samples), mentions("19"));
  CHECK_THROWS_WITH(ew::fit(ew::Pca{}, samples).transform(noise(2, 4, 1)), mentions("fitted on 3"));
  CHECK_THROWS_AS(ew::fit(ew::Lpp{}, samples, {.memory_limit = 10}), ew::TooLarge);
}
