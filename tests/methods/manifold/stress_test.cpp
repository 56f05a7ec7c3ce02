#include <algorithm>
#include <numeric>

#include <eigenweave/methods/manifold/classical_mds.hpp>
#include <eigenweave/methods/manifold/nmds.hpp>
#include <eigenweave/methods/manifold/smacof.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"
#include "support/reference.hpp"

namespace {

ew::Matrix all_distances(const ew::Matrix& points) { return distances_between(points, points); }

// Kruskal's stress-1 for untied distances, by the min-max formula of monotone regression.
double kruskal_stress(const ew::Matrix& given, const ew::Matrix& embedded) {
  std::vector<std::pair<double, double>> pairs;
  for (ew::Index i = 0; i < given.rows(); ++i) {
    for (ew::Index j = 0; j < i; ++j) pairs.emplace_back(given(i, j), embedded(i, j));
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<double> sums{0};
  for (const auto& pair : pairs) sums.push_back(sums.back() + pair.second);
  double misfit = 0;
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    double fitted = 0;
    for (std::size_t first = 0; first <= at; ++first) {
      double least = HUGE_VAL;
      for (std::size_t end = at + 1; end < sums.size(); ++end) {
        least = std::min(least, (sums[end] - sums[first]) / static_cast<double>(end - first));
      }
      fitted = std::max(fitted, least);
    }
    misfit += std::pow(pairs[at].second - fitted, 2);
  }
  return std::sqrt(2 * misfit / embedded.squaredNorm());
}

ew::Vector centered_spectrum(const ew::Matrix& distances) {
  const ew::Matrix products = centered(centered(-0.5 * distances.cwiseAbs2()).transpose());
  return reference_pairs(products, ew::Matrix::Identity(products.rows(), products.rows())).values;
}

}  // namespace

TEST_CASE("smacof ends where the weighted stress has no slope, below the classical one") {
  const ew::Matrix given = all_distances(noise(43, 6, 1));
  const ew::Matrix weights = (given.array() + 1).inverse();
  const auto model = ew::fit(ew::Smacof{.weights = ew::as_input(weights)}, ew::distances(given));
  const ew::Matrix& points = model.embedding();
  const auto stress_of = [&](const ew::Matrix& axes) {
    return std::sqrt((weights.array() * (given - all_distances(axes)).array().square()).sum() /
                     (weights.array() * given.array().square()).sum());
  };
  CHECK_THAT(model.report().figures.at("stress")[0], WithinRel(stress_of(points), 1e-6));
  CHECK(stress_of(points) < 0.9 * stress_of(ew::fit(ew::ClassicalMds{}, ew::distances(given)).embedding()));
  for (const double step : {-0.01, 0.01}) CHECK(stress_of(points + step * noise(43, 2, 2)) > stress_of(points));
  CHECK(model.embedding() ==
        ew::fit(ew::Smacof{.weights = ew::as_input(weights)}, ew::distances(given), {.threads = 1}).embedding());
}

TEST_CASE("smacof recovers a plane from half of its distances, in any unit, and places new samples") {
  const double unit = GENERATE(1.0, 1e-150, 1e150);
  const ew::Matrix plane = noise(70, 2, 3);
  const ew::Matrix whole = all_distances(plane);
  ew::Matrix gappy = unit * whole;
  for (ew::Index i = 0; i < 70; ++i) {
    for (ew::Index j = 0; j < i; ++j) {
      if (ew::Random(i, j).uniform() < 0.5) gappy(i, j) = gappy(j, i) = NAN;
    }
  }
  const auto model = ew::fit(ew::Smacof{}, ew::distances(gappy.topLeftCorner(60, 60)));
  CHECK(relative_gap(all_distances(model.transform(gappy.leftCols(60)) / unit), whole) < 1e-3);
  CHECK(relative_gap(model.transform(gappy.topLeftCorner(60, 60)), model.embedding()) < 1e-12);
}

TEST_CASE("nmds undoes any monotone change of the distances") {
  const ew::Matrix plane = noise(90, 2, 4);
  const ew::Matrix bent = all_distances(plane).array().pow(3);
  const auto model = ew::fit(ew::Nmds{}, ew::distances(bent.topLeftCorner(80, 80)));
  CHECK(unexplained(model.transform(bent.leftCols(80)), plane) < 2e-3);
  CHECK(unexplained(ew::fit(ew::Smacof{}, ew::distances(bent)).embedding(), plane) > 0.02);
}

TEST_CASE("nmds reports Kruskal's stress, and lets tied distances differ") {
  const ew::Matrix given = all_distances(noise(14, 6, 5));
  const auto model = ew::fit(ew::Nmds{}, ew::distances(given));
  CHECK_THAT(model.report().figures.at("stress")[0],
             WithinRel(kruskal_stress(given, all_distances(model.embedding())), 1e-3));
  const ew::Matrix graded = all_distances(noise(40, 2, 6)).array().ceil();
  CHECK(ew::fit(ew::Nmds{}, ew::distances(graded)).report().figures.at("stress")[0] < 1e-3);
}

TEST_CASE("the stress methods name what is wrong") {
  ew::Matrix apart = all_distances(noise(8, 2, 7));
  const ew::Matrix negative = -apart;
  CHECK_THROWS_WITH(ew::fit(ew::Smacof{.weights = ew::as_input(negative)}, ew::distances(apart)),
                    mentions("not negative"));
  CHECK_THROWS_WITH(ew::fit(ew::Nmds{}, ew::affinities(apart)), mentions("needs distances"));
  CHECK_THROWS_AS(ew::fit(ew::Nmds{}, noise(900, 2, 8), {.memory_limit = 1'000'000}), ew::TooLarge);
  apart.topRightCorner(5, 3).setConstant(NAN);
  apart.bottomLeftCorner(3, 5).setConstant(NAN);
  CHECK_THROWS_WITH(ew::fit(ew::Smacof{}, ew::distances(apart)), mentions("2 groups") && mentions("row 6"));
}

TEST_CASE("a correction is the least constant that makes the distances Euclidean") {
  const ew::Index rows = GENERATE(12, 130);
  const ew::Matrix given = all_distances(noise(rows, 4, 9)).array().pow(1.4);
  for (const auto correction : {ew::Correction::lingoes, ew::Correction::cailliez}) {
    const auto model = ew::fit(ew::ClassicalMds{.correction = correction}, ew::distances(given));
    const auto corrected = [&](double share) {
      const double constant = share * model.report().figures.at("correction")[0];
      ew::Matrix matrix = given.array() + constant;
      if (correction == ew::Correction::lingoes) matrix = (given.array().square() + 2 * constant).sqrt();
      matrix.diagonal().setZero();
      return matrix;
    };
    const ew::Vector values = centered_spectrum(corrected(1));
    CHECK(values[0] > -1e-9 * values[rows - 1]);
    CHECK(centered_spectrum(corrected(0.999))[0] < -1e-7 * values[rows - 1]);
    CHECK_THAT(model.eigenvalues()[0], WithinRel(values[rows - 1], 1e-8));
    CHECK(relative_gap(model.transform(given), model.embedding()) < 1e-7);
  }
}

TEST_CASE("a correction parts different samples at distance zero, and leaves copies together") {
  const ew::Matrix given{{0, 0, 2, 3, 3}, {0, 0, 3, 2, 2}, {2, 3, 0, 4, 4}, {3, 2, 4, 0, 0}, {3, 2, 4, 0, 0}};
  const auto model =
      ew::fit(ew::ClassicalMds{.correction = GENERATE(ew::Correction::lingoes, ew::Correction::cailliez)},
              ew::distances(given));
  CHECK(model.report().figures.at("correction")[0] < 4);
  CHECK((model.embedding().row(3) - model.embedding().row(4)).norm() < 1e-9);
}
