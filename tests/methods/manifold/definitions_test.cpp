// Each method against its definition, worked out with dense matrices.

#include <eigenweave/eigenweave.hpp>
#include <eigenweave/model/saving.hpp>

#include "support/catch.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace {

using ew::Index;
using ew::Matrix;
using ew::Vector;

constexpr Index k = 10;

// Entry (i, j) is 1 if j is among i's k nearest.
Matrix nearest_mask(const Matrix& distances, Vector& reaches) {
  Matrix mask(distances.rows(), distances.cols());
  reaches.resize(distances.rows());
  for (Index i = 0; i < distances.rows(); ++i) {
    std::vector<double> sorted = ew::to_list(distances.row(i));
    std::ranges::sort(sorted);
    reaches[i] = sorted[k];
    for (Index j = 0; j < mask.cols(); ++j) mask(i, j) = j != i && distances(i, j) <= sorted[k] ? 1 : 0;
  }
  return mask;
}

Matrix default_kernel(const Matrix& samples) {
  const Matrix distances = distances_between(samples, samples);
  Vector reaches;
  const Matrix mask = nearest_mask(distances, reaches);
  return Matrix::NullaryExpr(mask.rows(), mask.cols(), [&](Index i, Index j) {
    const double scale = reaches[i] * reaches[i] + reaches[j] * reaches[j];
    return std::max(mask(i, j), mask(j, i)) * std::exp(-2 * distances(i, j) * distances(i, j) / scale);
  });
}

struct Pairs {
  Vector values;
  Matrix vectors;
};

Pairs dense_pairs(const Matrix& a, const Vector& masses, ew::End end, Index skipped) {
  const auto [values, vectors] = reference_pairs(a, masses.asDiagonal());
  if (end == ew::End::smallest) return {values.segment(skipped, 2), vectors.middleCols(skipped, 2)};
  return {values.reverse().segment(skipped, 2), vectors.rowwise().reverse().middleCols(skipped, 2)};
}

Matrix scaled_kernel_axes(const Matrix& kernel) {
  const Pairs pairs =
      dense_pairs(centered(centered(kernel).transpose()), Vector::Ones(kernel.rows()), ew::End::largest, 0);
  return pairs.vectors * pairs.values.cwiseSqrt().asDiagonal();
}

// The smallest eigenvectors of the sum of each patch's block, with variance 1. `block` gets the patch's points, the
// sample first.
template <class Block>
Matrix aligned(const Matrix& samples, const Block& block) {
  Vector reaches;
  const Matrix mask = nearest_mask(distances_between(samples, samples), reaches);
  Matrix sum = Matrix::Zero(mask.rows(), mask.cols());
  for (ew::Vertex i = 0; i < mask.rows(); ++i) {
    std::vector<ew::Vertex> members{i};
    for (ew::Vertex j = 0; j < mask.cols(); ++j) {
      if (mask(i, j) > 0) members.push_back(j);
    }
    const Matrix local = block(rows_of(samples, members));
    for (Index a = 0; a <= k; ++a) {
      for (Index b = 0; b <= k; ++b) sum(members[a], members[b]) += local(a, b);
    }
  }
  return dense_pairs(sum, Vector::Ones(sum.rows()), ew::End::smallest, 1).vectors *
         std::sqrt(static_cast<double>(sum.rows()));
}

Matrix left_singular_vectors(const Matrix& matrix) { return reference_svd(matrix).left; }

Matrix projector_onto(const Matrix& columns) {
  const Matrix basis = left_singular_vectors(columns);
  return times(basis, basis.transpose());
}

// 1, u, v, u^2, u v, v^2 in the patch's principal plane.
Matrix tangent_polynomials(const Matrix& points) {
  const Matrix plane = left_singular_vectors(centered(points));
  Matrix terms(points.rows(), 6);
  for (Index i = 0; i < points.rows(); ++i) {
    const double u = plane(i, 0);
    const double v = plane(i, 1);
    terms.row(i) << 1, u, v, u * u, u * v, v * v;
  }
  return terms;
}

}  // namespace

TEST_CASE("MDS of a ring's distances has its closed-form spectrum, and gives the distances back") {
  const Matrix distances = distances_between(ring(200), ring(200));
  const auto model = ew::fit(ew::ClassicalMds{}, ew::distances(distances));
  CHECK(relative_gap(model.eigenvalues(), Vector::Constant(2, 100)) < 1e-12);
  CHECK(relative_gap(distances_between(model.embedding(), model.embedding()), distances) < 1e-10);
  CHECK(largest_difference(model.report().figures.at("variance_share"), {0.5, 0.5}) < 1e-12);
  CHECK(model.report().figures.at("negative_share")[0] < 1e-10);
}

TEST_CASE("MDS of features equals MDS of their distances, for new samples too") {
  const Matrix samples = sheet(230, 6, 1).samples;
  const Matrix training = samples.topRows(200);
  const auto of_features = ew::fit(ew::ClassicalMds{}, training);
  const auto of_distances = ew::fit(ew::ClassicalMds{}, ew::distances(distances_between(training, training)));
  CHECK(relative_gap(of_distances.embedding(), of_features.embedding()) < 1e-8);
  CHECK(relative_gap(of_distances.transform(distances_between(samples, training)), of_features.transform(samples)) <
        1e-8);
}

TEST_CASE("Isomap is the scaling of Floyd's shortest paths") {
  const Matrix samples = sheet(150, 4, 2).samples;
  ew::Array<double> paths = ew::to_array(distances_between(samples, samples));
  Vector reaches;
  const Matrix mask = nearest_mask(ew::to_eigen(paths), reaches);
  for (Index i = 0; i < 150; ++i) {
    for (Index j = 0; j < 150; ++j) paths(i, j) = i == j || mask(i, j) + mask(j, i) > 0 ? paths(i, j) : HUGE_VAL;
  }
  for (Index via = 0; via < 150; ++via) {
    for (Index i = 0; i < 150; ++i) {
      for (Index j = 0; j < 150; ++j) paths(i, j) = std::min(paths(i, j), paths(i, via) + paths(via, j));
    }
  }
  const Matrix geodesics = ew::to_eigen(paths);
  const auto model = ew::fit(ew::Isomap{.dimensions = 2, .graph = {.neighbors = k}}, samples);
  CHECK(relative_gap(model.embedding(), scaled_kernel_axes(-0.5 * geodesics.cwiseAbs2())) < 1e-8);

  const Matrix embedded = distances_between(model.embedding(), model.embedding());
  std::vector<double> given;
  std::vector<double> found;
  for (Index i = 0; i < 150; ++i) {
    for (Index j = 0; j < i; ++j) {
      given.push_back(geodesics(i, j));
      found.push_back(embedded(i, j));
    }
  }
  CHECK_THAT(model.report().figures.at("residual_variance")[1],
             WithinRel(unexplained(ew::as_eigen(found), ew::as_eigen(given)), 1e-6));
}

TEST_CASE("kernel PCA is the scaling of the Gaussian kernel") {
  const Matrix samples = sheet(300, 12, 3).samples;
  const Matrix squared = distances_between(samples, samples).cwiseAbs2();
  const Matrix kernel = (-squared / (squared.sum() / (300 * 299))).array().exp();
  CHECK(relative_gap(ew::fit(ew::KernelPca{}, samples).embedding(), scaled_kernel_axes(kernel)) < 1e-8);
  CHECK(relative_gap(ew::fit(ew::KernelPca{.width = 0.5}, samples).embedding(),
                     scaled_kernel_axes((-4 * squared).array().exp())) < 1e-7);
}

TEST_CASE("landmarks come close to the exact methods, and place new samples") {
  const Matrix samples = sheet(1600, 5, 4).samples;
  const Matrix training = samples.topRows(1500);
  const auto compare = [&](auto method, const auto& input) {
    const auto exact = ew::fit(method, input);
    method.landmarks = 100;
    const auto model = ew::fit(method, input);
    CHECK(model.report().choices.at("landmarks") == "100");
    CHECK(unexplained(model.transform(samples), exact.transform(samples)) < 2e-3);
    CHECK(relative_gap(model.eigenvalues(), exact.eigenvalues()) < 0.03);
    CHECK(relative_gap(model.transform(training), model.embedding()) < 1e-5);
  };
  compare(ew::Isomap{}, training);
  compare(ew::KernelPca{}, training);
  compare(ew::ClassicalMds{}, ew::measured(training, ew::Metric::manhattan));
}

TEMPLATE_TEST_CASE("given inner products are a kernel, whose axes are the principal ones", "", ew::ClassicalMds,
                   ew::KernelPca) {
  const Matrix samples = sheet(150, 5, 4).samples;
  const Matrix fresh = sheet(9, 5, 5).samples;
  Matrix products = times(samples, samples.transpose());
  const auto wanted = ew::fit(ew::Pca{}, samples);
  const auto fitted = ew::fit(TestType{}, ew::affinities(products));
  const ew::Model<> model(ew::restore(ew::to_archive(fitted.fitted())));
  CHECK(relative_gap(model.embedding(), wanted.embedding()) < 1e-8);
  CHECK(relative_gap(model.transform(times(fresh, samples.transpose())), wanted.transform(fresh)) < 1e-8);
  CHECK_THROWS_WITH(ew::fit(TestType{.landmarks = 20}, ew::affinities(products)), mentions("leave out"));
  products(0, 1) = products(1, 0) = -1;
  CHECK_THROWS_WITH(ew::fit(ew::LaplacianEigenmaps{}, ew::affinities(products)), mentions("kernel-pca"));
  products(0, 1) = 0;
  CHECK_THROWS_WITH(ew::fit(TestType{}, ew::affinities(products)), mentions("copy it to the other"));
  products.diagonal().setZero();
  CHECK_THROWS_WITH(ew::fit(TestType{}, ew::affinities(products)), mentions("diagonal"));
}

TEST_CASE("Laplacian eigenmaps solve L v = lambda D v") {
  const Matrix samples = sheet(200, 5, 5).samples;
  const Matrix weights = default_kernel(samples);
  const Vector degrees = weights.rowwise().sum();
  const Pairs wanted = dense_pairs(Matrix(degrees.asDiagonal()) - weights, degrees, ew::End::smallest, 1);
  const auto model = ew::fit(ew::LaplacianEigenmaps{}, samples);
  CHECK(relative_gap(model.embedding(), wanted.vectors) < 1e-7);
  CHECK(relative_gap(model.eigenvalues(), wanted.values) < 1e-9);
  CHECK(relative_gap(ew::fit(ew::LaplacianEigenmaps{}, ew::affinities(weights)).embedding(), wanted.vectors) < 1e-7);
}

TEST_CASE("a diffusion map is the walk's eigenvectors, at any time") {
  const Matrix samples = sheet(200, 5, 6).samples;
  const double alpha = GENERATE(1.0, 0.5);
  const Matrix kernel = default_kernel(samples) + Matrix::Identity(200, 200);
  const Vector correction = kernel.rowwise().sum().array().pow(-alpha);
  const Matrix corrected = correction.asDiagonal() * kernel * correction.asDiagonal();
  const Pairs walk = dense_pairs(corrected, corrected.rowwise().sum() / corrected.sum(), ew::End::largest, 1);
  const Vector values = walk.values / corrected.sum();
  const Matrix wanted = walk.vectors * values.array().pow(5).matrix().asDiagonal();
  CHECK(relative_gap(ew::fit(ew::DiffusionMap{.time = 5, .alpha = alpha}, samples).embedding(), wanted) < 1e-7);
  const auto later = ew::at_time(ew::fit(ew::DiffusionMap{.alpha = alpha}, ew::affinities(kernel)), 5);
  CHECK(relative_gap(later.embedding(), wanted) < 1e-7);
  CHECK(relative_gap(later.eigenvalues(), values) < 1e-10);
  CHECK(relative_gap(later.transform(kernel), wanted) < 1e-7);
}

TEST_CASE("LLE minimises the misfit of the reconstruction weights") {
  const Matrix samples = sheet(200, 5, 7).samples;
  const auto block = [](const Matrix& points) {
    const Matrix offsets = points.bottomRows(k).rowwise() - points.row(0);
    const ReferencePairs gram = reference_pairs(times(offsets, offsets.transpose()), Matrix::Identity(k, k));
    const Matrix& vectors = gram.vectors;
    const Vector ridged = gram.values.array() + 1e-3 * offsets.squaredNorm();
    const Vector weights = times(vectors, vectors.colwise().sum().transpose().cwiseQuotient(ridged));
    const Matrix misfit = stacked(Matrix::Constant(1, 1, -1), weights / weights.sum());
    return times(misfit, misfit.transpose());
  };
  CHECK(relative_gap(ew::fit(ew::Lle{}, samples).embedding(), aligned(samples, block)) < 1e-5);
}

TEST_CASE("LTSA penalises what is not affine on a patch, and Hessian LLE what is quadratic") {
  const Matrix samples = sheet(200, 5, 8).samples;
  const auto not_affine = [](const Matrix& points) -> Matrix {
    return Matrix::Identity(k + 1, k + 1) - projector_onto(tangent_polynomials(points).leftCols(3));
  };
  const auto quadratic = [](const Matrix& points) -> Matrix {
    const Matrix up_to_quadratic = projector_onto(tangent_polynomials(points));
    const Matrix rough = Matrix::Identity(k + 1, k + 1) - up_to_quadratic;
    return up_to_quadratic - projector_onto(tangent_polynomials(points).leftCols(3)) + 0.01 * rough;
  };
  const Matrix ltsa = aligned(samples, not_affine);
  const Matrix hessian = aligned(samples, quadratic);
  CHECK(relative_gap(ew::fit(ew::Ltsa{}, samples).embedding(), ltsa) < 1e-6);
  CHECK(relative_gap(ew::fit(ew::HessianLle{}, samples).embedding(), hessian) < 1e-6);
  CHECK(relative_gap(ltsa, hessian) > 1e-4);
}

TEST_CASE("modified LLE rebuilds each sample by a set of weights for each nearly null direction") {
  const Matrix samples = sheet(201, 5, 9).samples + 0.003 * ew::to_eigen(normal_matrix(201, 5, 1));
  const auto spectrum_of = [](const Matrix& points) {
    const Matrix offsets = points.bottomRows(k).rowwise() - points.row(0);
    return reference_pairs(times(offsets, offsets.transpose()) / offsets.squaredNorm(), Matrix::Identity(k, k));
  };
  std::vector<double> thickness;
  aligned(samples, [&](const Matrix& points) -> Matrix {
    thickness.push_back(spectrum_of(points).values.head(k - 2).sum());
    return Matrix::Identity(k + 1, k + 1);
  });
  std::ranges::sort(thickness);

  const auto block = [&](const Matrix& points) {
    const auto [values, vectors] = spectrum_of(points);
    Index sets = k - 2;
    while (values.head(sets).sum() > thickness[100] + 1e-12) --sets;
    const Vector ridged = values.array() + 1e-3;
    const Vector best = times(vectors, vectors.colwise().sum().transpose().cwiseQuotient(ridged));
    const Matrix null = vectors.leftCols(sets);
    const double alpha = null.colwise().sum().norm() / std::sqrt(static_cast<double>(sets));
    const Vector mirror = (alpha - null.colwise().sum().array()).matrix().normalized();
    const Matrix reflected = null - 2 * times(times(null, mirror), mirror.transpose());
    const Matrix misfits =
        stacked(Matrix::Constant(1, sets, -1), reflected.colwise() + (1 - alpha) / best.sum() * best);
    return times(misfits, misfits.transpose());
  };
  CHECK(relative_gap(ew::fit(ew::ModifiedLle{}, samples).embedding(), aligned(samples, block)) < 1e-5);
}
