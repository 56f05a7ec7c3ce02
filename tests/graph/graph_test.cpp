#include <eigenweave/graph/builders.hpp>
#include <eigenweave/graph/pieces.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace {

ew::Array<double> column_of(const std::vector<double>& values) { return ew::Array<double>(ew::as_column(values)); }

std::vector<double> entries_of(const ew::Sparse& matrix) {
  const ew::Array<double> dense = to_dense(matrix);
  return {dense.values().begin(), dense.values().end()};
}

}  // namespace

TEST_CASE("a graph holds the edges that either end chose, weighted by the rule") {
  const ew::Array<double> points = column_of({0, 1, 3});
  ew::Job job;
  const ew::Samples samples(points, job);
  const ew::Graph lengths = build_graph(samples, ew::Neighborhood{.neighbors = 1}, ew::DistanceWeight{}, job);
  CHECK(entries_of(lengths) == std::vector<double>{0, 1, 0, 1, 0, 2, 0, 2, 0});
  CHECK(entries_of(laplacian(lengths, job)) == std::vector<double>{1, -1, 0, -1, 3, -2, 0, -2, 2});
  const ew::Graph heat = build_graph(samples, ew::Neighborhood{.neighbors = 1}, ew::HeatKernel{}, job);
  CHECK_THAT(to_dense(heat)(1, 2), WithinRel(std::exp(-2.0 * 4 / (1 + 4)), 1e-14));
  CHECK_THROWS_WITH(build_graph(
                        samples, ew::Neighborhood{}, [](const ew::Edge& /*edge*/) { return -1; }, job),
                    mentions("negative"));
}

TEST_CASE("graphs between two views follow the classes from both sides") {
  const ew::Array<double> left_points = column_of({0, 10});
  const ew::Array<double> right_points = column_of({1, 2, 9});
  const std::vector<ew::Vertex> left_classes{0, 1};
  const std::vector<ew::Vertex> right_classes{1, 0, 0};
  ew::Job job;
  const ew::Samples left(left_points, job);
  const ew::Samples right(right_points, job);
  CHECK(entries_of(build_graph(left, right, ew::SameClass{1, left_classes, right_classes}, ew::DistanceWeight{},
                               job)) == std::vector<double>{0, 2, 9, 9, 0, 0});
  CHECK(entries_of(build_graph(left, right, ew::OtherClass{1, left_classes, right_classes}, ew::BinaryWeight{}, job)) ==
        std::vector<double>{1, 0, 0, 0, 1, 1});
}

TEST_CASE("a local order gathers communities that a breadth-first one interleaves") {
  constexpr ew::Vertex rows = 64'000;
  constexpr ew::Vertex groups = 16;
  const ew::Job job;
  const ew::Lists graph = ew::build_rows<ew::Order::any>(rows, rows, job, [&](ew::Index row, auto& entries, int) {
    ew::Random random(1, row);
    for (int k = 0; k < 10; ++k) {
      const ew::Index group = k < 9 ? row % groups : random.below(groups);
      entries.push_back({static_cast<ew::Vertex>(groups * random.below(rows / groups) + group), 1});
    }
  });
  std::vector<ew::Vertex> order = ew::local_order(graph, job);
  ew::Index alike = 0;
  for (ew::Vertex i = 500; i < rows; ++i) alike += order[i] % groups == order[i - 500] % groups ? 1 : 0;
  CHECK(alike > rows / 3);
  std::sort(order.begin(), order.end());
  CHECK(order == ew::all_rows(rows));
}

TEST_CASE("closed groups are opened even in a connected graph") {
  // The middle row reaches both clumps, and neither clump reaches out.
  const ew::Array<double> points = column_of({0, 0.1, 0.2, 5, 9.8, 9.9, 10});
  ew::Job job;
  const ew::Samples samples(points, job);
  ew::Neighbors neighbors = ew::Finder(samples, job).nearest(2);
  REQUIRE(ew::connected_pieces(neighbors).parts() == 1);
  CHECK(open_closed_groups(samples, ew::all_rows(7), neighbors, job) == 2);
  CHECK(std::ranges::equal(neighbors.columns_of(2), std::vector{1, 0, 3, 4}));
  CHECK(neighbors.length_of(0) == 2);
  CHECK(neighbors.length_of(3) == 2);
  CHECK(open_closed_groups(samples, ew::all_rows(7), neighbors, job) == 0);
}
