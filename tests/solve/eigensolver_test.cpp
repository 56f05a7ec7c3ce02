#include <eigenweave/solve/eigensolver.hpp>

#include <Eigen/Eigenvalues>

#include <eigenweave/algebra/eigen.hpp>
#include <eigenweave/core/error.hpp>

#include "solve/laplacians.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace {

using ew::Index;
using ew::Strategy;
using ew::Vertex;

ew::Array<double> with_spectrum(const std::vector<double>& leading, Index size, const ew::Job& job) {
  const ew::Array<double> basis = ew::complete_basis(normal_matrix(size, std::ssize(leading), 1));
  const ew::ConstView vectors = basis.view().middle_cols(0, std::ssize(leading));
  ew::Array<double> scaled(vectors);
  ew::scale_columns(scaled, leading);
  return ew::product(scaled, vectors.transposed(), job);
}

}  // namespace

TEST_CASE("every sparse strategy finds all four copies of a torus's eigenvalue, at any scale") {
  const auto strategy = GENERATE(Strategy::automatic, Strategy::dense, Strategy::lanczos, Strategy::block_lanczos,
                                 Strategy::shift_invert, Strategy::multilevel, Strategy::filter);
  const double weight = GENERATE(1.0, 1e-200, 1e200);
  CAPTURE(static_cast<int>(strategy), weight);
  ew::Job job;
  const auto pairs =
      ew::solve(ew::SparsePencil{grid(18, 18, true, weight).laplacian()}, {5, ew::End::smallest, strategy}, job);
  for (int j = 0; j < 4; ++j) CHECK_THAT(pairs.values[j] / weight, WithinRel(cycle_eigenvalue(1, 18), 1e-9));
  CHECK_THAT(pairs.values[4] / weight, WithinRel(2 * cycle_eigenvalue(1, 18), 1e-9));
  CHECK(largest_difference(ew::gram(pairs.vectors, job), identity_matrix(5)) < 1e-9);
  CHECK(pairs.diagnostics.eigengap.value_or(1) < 1e-5);
}

TEST_CASE("a long path has its closed-form spectrum") {
  const auto strategy = GENERATE(Strategy::automatic, Strategy::shift_invert, Strategy::multilevel);
  ew::Job job;
  const auto pairs =
      ew::solve(ew::SparsePencil{grid(1, 5000, false).laplacian()}, {3, ew::End::smallest, strategy}, job);
  for (int j = 0; j < 3; ++j) CHECK_THAT(pairs.values[j], WithinRel(cycle_eigenvalue(j + 1, 10'000), 1e-7));
}

TEST_CASE("sparse strategies agree with Eigen's dense solver on random weights and masses") {
  const std::uint64_t seed = GENERATE(1, 2);
  CAPTURE(seed);
  constexpr Vertex size = 100;
  ew::Random random(seed);
  Edges edges;
  std::vector<double> mass(size);
  for (Vertex i = 0; i < size; ++i) {
    mass[i] = 0.5 + random.uniform();
    for (const Index step : {Index{1}, 2 + random.below(30), 2 + random.below(30)}) {
      edges.join(i, static_cast<Vertex>((i + step) % size), 0.1 + random.uniform());
    }
  }
  const ew::Sparse laplacian = edges.laplacian();
  ew::Job job;
  const Eigen::GeneralizedSelfAdjointEigenSolver<ew::Matrix> dense(ew::to_eigen(to_dense(laplacian)),
                                                                   ew::Matrix(ew::as_eigen(mass).asDiagonal()));
  for (const auto strategy : {Strategy::dense, Strategy::lanczos, Strategy::block_lanczos, Strategy::shift_invert,
                              Strategy::multilevel, Strategy::filter}) {
    CAPTURE(static_cast<int>(strategy));
    const auto sparse = ew::solve(ew::SparsePencil{laplacian, mass}, {3, ew::End::smallest, strategy}, job);
    const ew::Matrix found = ew::to_eigen(sparse.vectors);
    for (int j = 0; j < 3; ++j) {
      const ew::Vector wanted = dense.eigenvectors().col(j + 1);
      CHECK_THAT(sparse.values[j], WithinAbs(dense.eigenvalues()[j + 1], 1e-10));
      CHECK(std::min((found.col(j) - wanted).norm(), (found.col(j) + wanted).norm()) < 1e-6);
    }
  }
}

TEST_CASE("the factorisation copes with a squared Laplacian and large fronts") {
  const auto strategy = GENERATE(Strategy::automatic, Strategy::multilevel);
  ew::Job job;
  const ew::Sparse laplacian = grid(90, 130, false).laplacian();
  const auto pairs =
      ew::solve(ew::SparsePencil{product(laplacian, laplacian, job)}, {2, ew::End::smallest, strategy}, job);
  CHECK_THAT(std::sqrt(pairs.values[0]), WithinRel(cycle_eigenvalue(1, 260), 1e-7));
  CHECK_THAT(std::sqrt(pairs.values[1]), WithinRel(cycle_eigenvalue(1, 180), 1e-7));
}

TEST_CASE("operators of low rank, repeated values and any scale give their spectrum") {
  const auto strategy = GENERATE(Strategy::dense, Strategy::automatic, Strategy::block_lanczos);
  const auto spectrum = GENERATE(std::vector<double>{1, 0, 0}, std::vector<double>{0, 0, 0},
                                 std::vector<double>{2, 2, 2, 2, 1, -5}, std::vector<double>{3, 1e-3, 0, -1});
  const double scale = GENERATE(1.0, 1e-14, 1e8);
  CAPTURE(static_cast<int>(strategy), spectrum, scale);
  ew::Job job;
  ew::Array<double> matrix = with_spectrum(spectrum, 150, job);
  for (double& entry : matrix.values()) entry *= scale;
  const auto apply = [&](ew::ConstView in, ew::View<double> out) {
    ew::copy(ew::product(matrix, in, job).view(), out);
  };
  const auto pairs = ew::solve(ew::Operator{.size = 150, .apply = apply}, {3, ew::End::largest, strategy}, job);
  for (int j = 0; j < 3; ++j) CHECK_THAT(pairs.values[j] / scale, WithinAbs(spectrum[j], 1e-9));
  CHECK(largest_difference(ew::gram(pairs.vectors, job), identity_matrix(3)) < 1e-9);
}

TEST_CASE("narrow blocks find more copies of an eigenvalue than they have columns") {
  const int copies = GENERATE(1, 4, 9);
  const double rest = GENERATE(0.0, 1.0);
  CAPTURE(copies, rest);
  std::vector<double> diagonal(600);
  for (int i = 0; i < 600; ++i) diagonal[i] = i < copies ? 3 : i < 30 ? 2 - 0.02 * i : rest / i;
  const auto apply = [&](ew::ConstView in, ew::View<double> out) {
    ew::copy(in, out);
    ew::scale_rows(out, diagonal);
  };
  const ew::Operator matrix{.size = 600, .apply = apply, .prefers_blocks = true, .widest_block = 4};
  const auto pairs = ew::solve(matrix, {14, ew::End::largest}, ew::Job());
  CHECK(pairs.diagnostics.strategy == "block Lanczos");
  CHECK(largest_difference(pairs.values, {diagonal.begin(), diagonal.begin() + 14}) < 1e-10);
}

TEST_CASE("an operator that is not symmetric fails the residual check") {
  ew::Job job;
  const ew::Array<double> matrix = normal_matrix(40, 40, 3);
  const auto apply = [&](ew::ConstView in, ew::View<double> out) {
    ew::copy(ew::product(matrix, in, job).view(), out);
  };
  CHECK_THROWS_AS(ew::solve(ew::Operator{.size = 40, .apply = apply}, {2}, job), ew::NoConvergence);
}

TEST_CASE("a B that is not positive definite is refused") {
  ew::Job job;
  const ew::Array<double> singular = ew::gram(normal_matrix(3, 5, 4), job);
  CHECK_THROWS_WITH(ew::solve(ew::DensePencil{identity_matrix(5), singular}, {1}, job), mentions("positive definite"));
}
