#include <eigenweave/neighbors/finder.hpp>

#include <eigenweave/core/error.hpp>

#include "kernels/distances.hpp"
#include "neighbors/brute_force.hpp"
#include "support/catch.hpp"

namespace {

using ew::Index;
using ew::Search;
using ew::Vertex;

// Measures every pair, and sorts by distance and then by row.
template <class Admits>
ew::Neighbors brute_force(const ew::Array<double>& queries, const ew::Array<double>& rows, Index count,
                          ew::Metric metric, const Admits& admits) {
  ew::Neighbors found{.cols = rows.rows()};
  const auto measure = metric == ew::Metric::manhattan ? ew::kernels::manhattan_distance<double, double>
                                                       : ew::kernels::euclidean_distance<double, double>;
  for (Index i = 0; i < queries.rows(); ++i) {
    std::vector<std::pair<double, Vertex>> all;
    for (Vertex j = 0; j < rows.rows(); ++j) {
      const double distance = measure(&queries(i, 0), &rows(j, 0), rows.cols());
      if (admits(i, j, distance)) all.emplace_back(distance, j);
    }
    const auto end = all.begin() + std::min(count, std::ssize(all));
    std::partial_sort(all.begin(), end, all.end());
    std::for_each(all.begin(), end, [&](const auto& pair) { found.append(pair.second, pair.first); });
    found.end_row();
  }
  return found;
}

bool others(Index i, Index j, double /*distance*/) { return i != j; }
bool anyone(Index /*i*/, Index /*j*/, double /*distance*/) { return true; }

ew::Array<double> points_like(const std::string& shape, Index rows, Index cols, std::uint64_t seed) {
  ew::Array<double> points = normal_matrix(rows, cols, seed);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j) {
      double& entry = points(i, j);
      if (shape == "ties") entry = std::round(entry);
      if (shape == "offset") entry += 1e9;
      if (shape == "tiny") entry *= 1e-200;
      if (shape == "huge") entry *= 1e200;
      if (shape == "outlier" && i == 7) entry *= 1e25;
      if (shape == "decaying") entry /= static_cast<double>(1 + j);
    }
  }
  return points;
}

ew::Data without_zeros(const ew::Array<double>& dense) {
  ew::Sparse sparse{.cols = dense.cols()};
  for (Index i = 0; i < dense.rows(); ++i) {
    for (Vertex j = 0; j < dense.cols(); ++j) {
      if (dense(i, j) != 0) sparse.append(j, dense(i, j));
    }
    sparse.end_row();
  }
  return sparse;
}

}  // namespace

TEST_CASE("the tree, the blocked search and the scan equal brute force, ties and all") {
  const std::string shape = GENERATE("noise", "ties", "offset", "tiny", "huge", "outlier");
  const Index cols = GENERATE(2, 7, 37);
  CAPTURE(shape, cols);
  const ew::Array<double> points = points_like(shape, 300, cols, 1);
  const ew::Array<double> fresh = points_like(shape, 40, cols, 2);
  const ew::Neighbors within = brute_force(points, points, 6, ew::Metric::euclidean, others);
  const ew::Neighbors between = brute_force(fresh, points, 6, ew::Metric::euclidean, anyone);
  ew::Job job;
  const ew::Samples samples(points, job);
  const ew::Samples queries(fresh, job);
  for (const Search search : {Search::tree, Search::blocked}) {
    CHECK(same(ew::Finder(samples, job).nearest(6, search), within));
    CHECK(same(ew::Finder(queries, samples, job).nearest(6, search), between));
  }
  CHECK(same(ew::Finder(samples, job).nearest_by<ew::PlainScan>(6), within));
  CHECK(same(ew::Finder(queries, samples, job).nearest_by<ew::PlainScan>(6), between));
}

TEST_CASE("pruning by principal components is exact") {
  const Index cols = GENERATE(40, 150);
  const ew::Array<double> points = points_like("decaying", 4000, cols, 3);
  ew::Job job;
  const ew::Samples samples(points, job);
  const ew::Neighbors exact = ew::Finder(samples, job).nearest(8, Search::blocked);
  const ew::Array<double> some(points.view().middle_rows(0, 100));
  CHECK(same(select_rows(exact, ew::all_rows(100), job), brute_force(some, points, 8, ew::Metric::euclidean, others)));
}

TEST_CASE("every kind of input finds the same neighbours within a count or a radius") {
  const auto metric = GENERATE(ew::Metric::euclidean, ew::Metric::manhattan);
  const ew::Array<double> points = points_like("ties", 150, 5, 4);
  ew::Job job;
  const ew::Samples dense({.data = points, .metric = metric}, job);
  ew::Array<double> matrix(150, 150);
  dense.distances_from(dense, matrix, job);
  const ew::RowDistance own = [&](std::span<const double> a, std::span<const double> b) {
    return metric == ew::Metric::manhattan ? ew::kernels::manhattan_distance(a.data(), b.data(), 5)
                                           : ew::kernels::euclidean_distance(a.data(), b.data(), 5);
  };
  const ew::Neighbors nearest = brute_force(points, points, 5, metric, others);
  const ew::Neighbors close =
      brute_force(points, points, 150, metric, [](Index i, Index j, double r) { return i != j && r <= 2; });
  for (const ew::Input& input : {ew::Input{.data = points, .metric = metric},
                                 ew::Input{.data = ew::Array<float>(points.view()), .metric = metric},
                                 ew::Input{.data = without_zeros(points), .metric = metric},
                                 ew::Input{.data = matrix, .kind = ew::InputKind::distances},
                                 ew::Input{.data = points, .metric = ew::Metric::custom, .row_distance = own}}) {
    const ew::Samples samples(input, job);
    CHECK(same(ew::Finder(samples, job).nearest(5), nearest));
    CHECK(same(ew::Finder(samples, job).within(2), close));
    CHECK(samples.first_copies(job) == dense.first_copies(job));
    ew::Array<double> measured(150, 150);
    samples.distances_from(samples, measured, job);
    CHECK(largest_difference(measured, matrix) < 1e-12);
  }
  CHECK(same(ew::Finder(dense, job).within(2, Search::blocked), close));
}

TEST_CASE("cosine distance is one minus the cosine") {
  ew::Array<double> points(2, 2);
  std::ranges::copy(std::vector<double>{3, 0, 5, 5}, points.values().begin());
  ew::Job job;
  const ew::Samples samples({.data = points, .metric = ew::Metric::cosine}, job);
  CHECK_THAT(ew::Finder(samples, job).nearest(1).values[0], WithinRel(1 - std::sqrt(0.5), 1e-14));
  points(1, 0) = points(1, 1) = 0;
  CHECK_THROWS_WITH(ew::Samples({.data = points, .metric = ew::Metric::cosine}, job), mentions("row 2"));
}

TEST_CASE("searches by class equal brute force") {
  const ew::Array<double> points = points_like("ties", 200, 4, 5);
  std::vector<Vertex> classes(200);
  ew::Random random(6);
  for (Vertex& label : classes) label = static_cast<Vertex>(random.below(3) * random.below(12));
  ew::Job job;
  const ew::Samples samples(points, job);
  const auto own = [&](Index i, Index j, double /*distance*/) { return i != j && classes[i] == classes[j]; };
  const auto other = [&](Index i, Index j, double /*distance*/) { return classes[i] != classes[j]; };
  const ew::Finder find(samples, job);
  CHECK(same(find.nearest_of_class(4, classes, classes), brute_force(points, points, 4, ew::Metric::euclidean, own)));
  CHECK(same(find.nearest_outside_class(4, classes, classes),
             brute_force(points, points, 4, ew::Metric::euclidean, other)));
}
