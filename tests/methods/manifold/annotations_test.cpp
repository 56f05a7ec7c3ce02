#include <map>
#include <set>

#include <eigenweave/eigenweave.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

namespace {

bool is_same_partition(const std::vector<ew::Vertex>& found, const std::vector<ew::Vertex>& wanted) {
  std::set<std::pair<ew::Vertex, ew::Vertex>> pairs;
  for (std::size_t i = 0; i < wanted.size(); ++i) pairs.emplace(found.at(i), wanted[i]);
  return pairs.size() == std::set(found.begin(), found.end()).size() &&
         pairs.size() == std::set(wanted.begin(), wanted.end()).size();
}

std::vector<ew::Vertex> runs_of(std::initializer_list<std::pair<ew::Vertex, ew::Index>> runs) {
  std::vector<ew::Vertex> labels;
  for (const auto& [label, count] : runs) labels.insert(labels.end(), count, label);
  return labels;
}

ew::Matrix blob_at(double x, ew::Index rows, std::uint64_t seed) {
  return noise(rows, 2, seed).rowwise() + Eigen::RowVector2d(x, 0);
}

}  // namespace

TEST_CASE("pseudotime follows a curve from its root, whatever the axes, and marks rows out of reach") {
  const Shape curve = helix(300, 1);
  const ew::Matrix samples = stacked(curve.samples, (0.01 * noise(20, 3, 2)).array() + 50);
  const auto model = ew::fit(ew::DiffusionMap{.dimensions = 1, .root = 0}, samples);
  const std::vector<double>& times = model.report().annotations.pseudotime;
  CHECK(order_agreement(ew::as_eigen(times).head(300), curve.truth) > 0.999);
  CHECK((times[0] == 0 && ew::as_eigen(times).head(300).maxCoeff() == 1));
  CHECK(ew::as_eigen(times).tail(20).array().isInf().all());
  CHECK(times == ew::fit(ew::DiffusionMap{.dimensions = 4, .root = 0}, samples).report().annotations.pseudotime);
  CHECK(model.embedding() == ew::fit(ew::DiffusionMap{.dimensions = 1}, samples).embedding());

  CHECK(model.annotate(samples).pseudotime == times);
  const Shape fresh = helix(40, 3);
  CHECK(order_agreement(ew::as_eigen(model.annotate(fresh.samples).pseudotime), fresh.truth) > 0.99);
  CHECK_THROWS_WITH(ew::fit(ew::DiffusionMap{.root = 320}, samples), mentions("from 0 to 319"));
}

TEST_CASE("clusters are right for fewer pieces than clusters, for more, and with strays") {
  const ew::Matrix touching = stacked(blob_at(0, 200, 1), blob_at(9, 150, 2));
  ew::Matrix isthmus = ew::Matrix::Zero(10, 2);
  isthmus.col(0).setLinSpaced(2, 3.9);
  const auto clusters_of = [](const ew::Matrix& samples, ew::Index count) {
    return ew::fit(ew::LaplacianEigenmaps{.clusters = count}, samples).report().annotations.clusters;
  };
  std::vector<ew::Vertex> found = clusters_of(stacked(stacked(touching, blob_at(100, 90, 3)), isthmus), 3);
  found.resize(440);
  CHECK(found == runs_of({{0, 200}, {1, 150}, {2, 90}}));

  const ew::Matrix four =
      stacked(stacked(blob_at(0, 200, 1), blob_at(30, 150, 2)), stacked(blob_at(200, 90, 3), blob_at(230, 60, 4)));
  CHECK(clusters_of(four, 2) == runs_of({{0, 350}, {1, 150}}));
  const ew::Matrix with_stray = stacked(stacked(blob_at(0, 600, 1), blob_at(50, 500, 2)), blob_at(80, 12, 3));
  CHECK(clusters_of(with_stray, 2) == runs_of({{0, 600}, {1, 512}}));
  const std::vector<ew::Vertex> with_rare =
      clusters_of(stacked(stacked(blob_at(0, 900, 1), blob_at(5, 800, 2)), blob_at(50, 17, 3)), 3);
  CHECK(std::count(with_rare.begin(), with_rare.end(), 2) == 17);
}

TEST_CASE("two long curves side by side are two clusters, and new samples join theirs") {
  const auto curves = [](ew::Index rows, std::uint64_t seed) {
    return stacked(helix(rows, seed).samples, helix(rows, seed + 1).samples.rowwise() + Eigen::RowVector3d(0, 0, 0.5));
  };
  const auto model = ew::fit(ew::DiffusionMap{.clusters = 2}, curves(1500, 1));
  const std::vector<ew::Vertex>& found = model.report().annotations.clusters;
  CHECK(is_same_partition(found, runs_of({{0, 1500}, {1, 1500}})));
  CHECK(model.annotate(curves(20, 5)).clusters == runs_of({{found.front(), 20}, {found.back(), 20}}));
  CHECK_THROWS_WITH(ew::fit(ew::Isomap{}, curves(50, 1)).annotate(curves(5, 1)), mentions("no pseudotime"));
}

TEST_CASE("a lone vertex of a given graph is in no cluster") {
  ew::Matrix graph = ew::Matrix::Zero(61, 61);
  graph.topLeftCorner(60, 60).setConstant(0.01);
  graph.block(0, 0, 35, 35).setOnes();
  graph.block(35, 35, 25, 25).setOnes();
  CHECK(ew::fit(ew::LaplacianEigenmaps{.clusters = 2}, ew::affinities(graph)).report().annotations.clusters ==
        runs_of({{0, 35}, {1, 25}, {-1, 1}}));
}

TEST_CASE("as many pieces as clusters are the clusters, even a pair") {
  ew::Matrix graph = ew::Matrix::Zero(13, 13);
  graph.block(0, 0, 6, 6).setOnes();
  graph.block(6, 6, 5, 5).setOnes();
  graph.block(11, 11, 2, 2).setOnes();
  CHECK(ew::fit(ew::LaplacianEigenmaps{.dimensions = 1, .clusters = 3}, ew::affinities(graph))
            .report()
            .annotations.clusters == runs_of({{0, 6}, {1, 5}, {2, 2}}));
}

TEST_CASE("a training row that comes back rounded differently is still that row") {
  const ew::Matrix samples = noise(200, 5, 1);
  const auto model = ew::fit(ew::DiffusionMap{.clusters = 3}, samples);
  const ew::Matrix again = samples * (1 + 1e-14);
  CHECK(model.transform(again) == model.embedding());
  CHECK(model.annotate(again).clusters == model.report().annotations.clusters);
}

TEST_CASE("spare eigenvalues are those of a wider fit, and leave the axes alone") {
  const ew::Matrix samples = sheet(150, 12, 1).samples + 0.05 * noise(150, 12, 2);
  const auto check = [&](auto method) {
    INFO(method.name);
    const auto model = ew::fit(method, samples, {.spare_eigenvalues = 5});
    const auto plain = ew::fit(method, samples);
    CHECK(relative_gap(model.embedding(), plain.embedding()) < 1e-5);
    CHECK(relative_gap(model.transform(samples * 1.01), plain.transform(samples * 1.01)) < 1e-5);
    CHECK((model.eigenvalues().size() == 2 && plain.report().spectrum.empty()));
    method.dimensions = 7;
    REQUIRE(model.report().spectrum.size() == 7);
    CHECK(relative_gap(ew::as_eigen(model.report().spectrum), ew::fit(method, samples).eigenvalues()) < 1e-4);
  };
  check(ew::Pca{});
  check(ew::Lpp{.energy = 1});
  check(ew::KernelPca{});
  check(ew::Isomap{.graph = {.neighbors = 10}});
  check(ew::Lle{.graph = {.neighbors = 10}});
  check(ew::DiffusionMap{.graph = {.neighbors = 10}});
}
