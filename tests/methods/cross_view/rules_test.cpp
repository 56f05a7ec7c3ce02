#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/model/saving.hpp>

#include "methods/cross_view/two_views.hpp"
#include "support/reference.hpp"

// Cross-view methods on other rules, and on more than two views.

namespace {

using ew::Index;
using ew::Matrix;

struct Cauchy {
  double operator()(const ew::Edge& edge) const {
    return 1 / (1 + std::pow(edge.distance / (edge.from_reach + edge.to_reach), 2));
  }
};

// As a Neighborhood, but the builders cannot know that, and so store its edges.
struct OwnNearest {
  Index count = 1;
  ew::Neighbors operator()(const ew::Finder& find) const { return find.nearest(count); }
};

std::array<Matrix, 3> three_views(const std::vector<ew::Vertex>& labels) {
  return {blobs(labels, 5, 0.5, 1), blobs(labels, 7, 0.5, 2), blobs(labels, 6, 0.5, 3)};
}

}  // namespace

TEST_CASE("CLODA on complete unweighted graphs, without those within a view, is CvLDA") {
  const Scene data = scene(50, 4, 6, 5, 2);
  const Matrix wanted = data.scores(ew::Cvlda{});
  CHECK(relative_gap(data.scores(ew::BasicCloda<ew::EveryPair, ew::BinaryWeight>{.dimensions = 3, .beta = 0}), wanted) <
        1e-9);
  CHECK(
      relative_gap(data.scores(ew::BasicCloda<OwnNearest, ew::BinaryWeight>{.dimensions = 3, .beta = 0, .graph = {50}}),
                   wanted) < 1e-9);
}

TEST_CASE("a user's rules give the same whether their edges are stored or streamed") {
  const Scene data = scene(300, 5, 6, 7, 3);
  const Index count = GENERATE(150, 400);
  const Matrix stored = data.scores(ew::BasicCloda<OwnNearest, Cauchy>{.graph = {count}});
  CHECK(relative_gap(data.scores(ew::BasicCloda<ew::Neighborhood, Cauchy>{.neighbors = count}), stored) < 1e-8);
  CHECK(relative_gap(data.scores(ew::Cloda{.neighbors = count}), stored) > 1e-3);
}

TEST_CASE("CvLPP and CDFE take rules") {
  const Scene data = scene(60, 5, 6, 7, 4);
  CHECK(data.scores(ew::BasicCvlpp<OwnNearest>{.graph = {8}}) == data.scores(ew::Cvlpp{.neighbors = 8}));
  CHECK(data.scores(ew::BasicCdfe<OwnNearest>{.graph = {8}}) == data.scores(ew::Cdfe{.neighbors = 8}));
  CHECK(relative_gap(data.scores(ew::BasicCvlpp<ew::Neighborhood, ew::BinaryWeight>{}), data.scores(ew::Cvlpp{})) >
        1e-4);
  CHECK(relative_gap(data.scores(ew::BasicCdfe<ew::Neighborhood, ew::BinaryWeight>{}), data.scores(ew::Cdfe{})) > 1e-4);
}

TEST_CASE("CCA of three views maximises the sum of covariances under the sum of variances") {
  const auto [a, b, c] = three_views(classes_in_turn(80, 4));
  Matrix all(80, 18);
  all << a, b, c;
  const Matrix covariance = inner_products(centered(all), centered(all));
  Matrix variances = Matrix::Zero(18, 18);
  for (const auto& [first, width] : {std::pair(0, 5), std::pair(5, 7), std::pair(12, 6)}) {
    variances.block(first, first, width, width) = covariance.block(first, first, width, width);
  }
  const ReferencePairs wanted = reference_pairs(covariance, variances);

  const auto model = ew::fit(ew::Cca{.dimensions = 3}, ew::views(a, b, c));
  CHECK(relative_gap(model.eigenvalues(), (wanted.values.tail(3).reverse().array() - 1) / 2) < 1e-10);
  CHECK(unexplained(model.project(2, c).col(0), times(c, wanted.vectors.col(17).tail(6))) < 1e-12);
  CHECK_THROWS_WITH(model.project(3, c), mentions("0 to 2"));
  CHECK_THROWS_WITH(ew::fit(ew::Clpm{}, ew::views(a, b, c)), mentions("two views"));
}

TEMPLATE_TEST_CASE("one model of three views with unlike rows matches any to any other", "", ew::Cvlda, ew::Cvlpp,
                   ew::Cdfe, ew::Cloda, ew::Dcca) {
  const std::vector<ew::Vertex> labels = classes_in_turn(160, 4);
  const std::array<Matrix, 3> all = three_views(labels);
  const auto first = [&](Index view, Index rows) {
    return ew::labelled(all.at(view).topRows(rows), std::span(labels).first(rows));
  };
  const auto fitted = ew::fit(TestType{}, ew::views(first(0, 60), first(1, 80), first(2, 72)));
  const ew::CrossViewModel<> model(ew::restore_cross_view(ew::to_archive(fitted.fitted())));
  REQUIRE(model.views() == 3);
  for (Index i = 0; i < 3; ++i) {
    const Matrix probes = model.project(i, all.at(i).bottomRows(80));
    const Matrix gallery = model.project((i + 1) % 3, all.at((i + 1) % 3).bottomRows(80));
    const auto classes = std::span(labels).last(80);
    CHECK(ew::single_shot_rank1(ew::labelled(probes, classes), ew::labelled(gallery, classes)) > 0.75);
  }
}
