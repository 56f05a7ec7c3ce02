#include <eigenweave/solve/eigensolver.hpp>

#include "solve/laplacians.hpp"
#include "solve/multigrid.hpp"
#include "support/catch.hpp"

namespace {

using ew::Index;
using ew::Strategy;

ew::Eigenpairs smallest(const Edges& edges, Index count, Strategy strategy, double tolerance = 1e-8,
                        const ew::Context& context = {}) {
  return ew::solve(ew::SparsePencil{edges.laplacian()}, {count, ew::End::smallest, strategy, tolerance},
                   ew::Job(context));
}

}  // namespace

TEST_CASE("the filter finds the spectrum of a cube, in float and in double") {
  const auto weights = GENERATE(std::vector<double>(11, 1),  // 11 and 55 copies: more than a block holds.
                                std::vector<double>{1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2},
                                std::vector<double>{1e-9, 1e-3, 1, 1, 1, 1.01, 1.02, 1.03, 1.04, 1.05, 1.06});
  const Index count = GENERATE(2, 16, 40);
  const double tolerance = GENERATE(1e-6, 1e-8);
  CAPTURE(weights, count, tolerance);
  const std::vector<double> spectrum = cube_spectrum(weights);
  const auto pairs = smallest(cube(weights), count, Strategy::filter, tolerance);
  for (Index j = 0; j < count; ++j)
    CHECK_THAT(pairs.values[j], WithinRel(spectrum[j + 1], 10 * tolerance) || WithinAbs(spectrum[j + 1], 1e-13));
  const ew::Job job;
  CHECK(largest_difference(ew::gram(pairs.vectors, job), identity_matrix(count)) < 3 * tolerance);
  CHECK_THAT(*pairs.diagnostics.eigengap, WithinAbs(1 - spectrum[count] / spectrum[count + 1], 1e-2));
}

TEST_CASE("the filter copes with a star, whose one large eigenvalue dwarfs one that always repeats") {
  Edges star{.size = 500};
  star.add_hub(1);
  const auto pairs = smallest(star, 3, Strategy::filter);
  CHECK(largest_difference(pairs.values, {1, 1, 1}) < 1e-9);
}

TEST_CASE("the filter's bits do not depend on the thread count") {
  const Edges edges = cube({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
  const auto alone = smallest(edges, 15, Strategy::filter, 1e-8, {.threads = 1});
  CHECK(largest_difference(alone.vectors, smallest(edges, 15, Strategy::filter, 1e-8, {.threads = 3}).vectors) == 0);
}

TEST_CASE("a strategy that is too slow gives way to the next") {
  Edges path = grid(1, 6000, false);
  path.add_hub(1e-7);  // The graph looks shallow, and is not.
  const auto pairs = smallest(path, 2, Strategy::automatic);
  CHECK(pairs.diagnostics.strategy == "multilevel after filter");
  for (int j = 0; j < 2; ++j) CHECK_THAT(pairs.values[j], WithinRel(cycle_eigenvalue(j + 1, 12'000) + 1e-7, 1e-7));
}

TEST_CASE("a strategy that does not fit in memory gives way to the next") {
  const Edges path = grid(1, 500, false);
  CHECK_THROWS_AS(smallest(path, 1, Strategy::automatic, 1e-8, {.memory_limit = 1000}), ew::TooLarge);
  const Edges sheet = grid(8, 400, false);
  const auto pairs = smallest(sheet, 1, Strategy::automatic, 1e-8, {.memory_limit = 500'000});
  CHECK_THAT(pairs.diagnostics.strategy, mentions("filter after"));
  CHECK_THAT(pairs.values[0], WithinRel(cycle_eigenvalue(1, 800), 1e-7));
}

TEST_CASE("a hub does not fill the multigrid in") {
  Edges edges = grid(60, 70, false);
  edges.add_hub(1e-3);
  const ew::Sparse laplacian = edges.laplacian();
  const ew::Job job;
  CHECK(ew::detail::Multigrid(laplacian, std::vector<double>(edges.size, 1), job).coarse_entries() <
        laplacian.entries());
  const auto pairs = smallest(edges, 2, GENERATE(Strategy::automatic, Strategy::multilevel));
  CHECK_THAT(pairs.values[0], WithinRel(cycle_eigenvalue(1, 140) + 1e-3, 1e-8));
  CHECK_THAT(pairs.values[1], WithinRel(cycle_eigenvalue(1, 120) + 1e-3, 1e-8));
}

TEST_CASE("an iteration is left early only if its rate cannot meet the budget") {
  const auto steps_allowed = [](double rate) {
    ew::detail::Pace pace(1000);
    int step = 1;
    while (rate * step < 20 && pace.is_enough(1, 20 - rate * step)) ++step;
    return step;
  };
  CHECK(steps_allowed(1.0 / 32) == 640);
  CHECK(steps_allowed(1.0 / 64) == 250);
}

TEST_CASE("a tolerance out of range is refused") {
  CHECK_THROWS_WITH(smallest(grid(3, 3, false), 1, Strategy::automatic, 0), mentions("tolerance"));
}
