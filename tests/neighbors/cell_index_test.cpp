#include <eigenweave/neighbors/cell_index.hpp>

#include "core/targets.hpp"
#include "neighbors/brute_force.hpp"

namespace {

using ew::Index;
using ew::Search;
using ew::Vertex;

constexpr Index width = 27;
constexpr Index many = 6000;
constexpr Index step = 61;

bool others(Index i, Index j) { return i != j; }
bool anyone(Index /*i*/, Index /*j*/) { return true; }

// Five dimensions, turned into more columns than a tree would take.
ew::Array<double> cloud(Index rows, std::uint64_t seed) {
  return ew::product(normal_matrix(rows, 5, seed), normal_matrix(5, width, 0), ew::Job());
}

ew::Array<double> distorted(const std::string& shape) {
  ew::Array<double> points = cloud(many, 1);
  for (Index i = 0; i < many; ++i) {
    for (Index j = 0; j < width; ++j) {
      double& entry = points(i, j);
      if (shape == "offset") entry += 1e9;
      if (shape == "outliers" && i % (7 * step) == 0) entry *= i == 0 ? 1e25 : 1e3;
      if (shape == "copies" && i % 3 == 1) entry = points(1, j);
      if (shape == "skewed" && i % 4 != 0)
        entry = entry * (i % 4 == 1 ? 1e-7 : 1e-3) + static_cast<double>(100 * (i % 4));
    }
  }
  return points;
}

ew::Neighbors approximately(const ew::Input& input, ew::Job& job) {
  return ew::Finder(ew::Samples(input, job), job).nearest(10, Search::approximate);
}

ew::Archive saved_after_search(const ew::Array<double>& points) {
  ew::Job job;
  const ew::Samples samples(points, job);
  ew::Finder(samples, job).nearest(10, Search::approximate);
  ew::Archive archive;
  samples.kept(false, job).save(archive);
  return archive;
}

template <class T>
ew::Archive with_entry_changed(ew::Archive archive, const std::string& name, Index row, T value) {
  ew::Array<T> entries(archive.matrix<T>(name).view);
  entries(row, 0) = value;
  archive.put(name, ew::share(std::move(entries)));
  return archive;
}

}  // namespace

TEST_CASE("approximate search reaches its recall on hard shapes") {
  const std::string shape = GENERATE("plain", "offset", "outliers", "copies", "skewed");
  CAPTURE(shape);
  const ew::Array<double> points = distorted(shape);
  ew::Job job;
  const ew::Neighbors found = approximately({.data = points}, job);
  CHECK(job.report().choices.at("search") == "approximate");
  REQUIRE(found.entries() == 10 * many);
  CHECK(recall_of(found, points, points, step, others) >= 0.975);
  if (shape == "outliers") CHECK(recall_of(found, points, points, 7 * step, others) >= 0.95);
  CHECK_THAT(found.values_of(5).back(),
             WithinRel(plain_distance(points.row(5), points.row(found.columns_of(5).back())), 1e-12));
}

TEST_CASE("approximate search is not exact search, and reports its recall") {
  const ew::Array<double> points = cloud(many, 2);
  ew::Job job;
  const ew::Neighbors found = approximately({.data = points}, job);
  const ew::Neighbors exact = ew::Finder(ew::Samples(points, job), job).nearest(10, Search::exact);
  Index hits = 0;
  for (Index at = 0; at < found.entries(); ++at) hits += found.values[at] <= exact.values[at / 10 * 10 + 9] ? 1 : 0;
  const double recall = static_cast<double>(hits) / static_cast<double>(found.entries());
  CHECK(recall < 1);
  CHECK(recall >= 0.985);
  CHECK_THAT(job.report().figures.at("neighbor_recall").front(), WithinAbs(recall, 0.007));
  CHECK(job.report().figures.at("neighbor_recall").back() >= 0.95);
}

TEST_CASE("approximate neighbours depend on neither the threads nor the scale") {
  ew::Array<double> points = distorted("copies");
  ew::Job alone({.threads = 1});
  ew::Job team({.threads = 3});
  const ew::Neighbors found = approximately({.data = points}, alone);
  CHECK(same(approximately({.data = points}, team), found));
  const double factor = GENERATE(0x1p-600, 0x1p600);
  for (double& entry : points.values()) entry *= factor;
  CHECK(approximately({.data = points}, team).columns == found.columns);
}

TEST_CASE("approximate search serves float rows under the cosine metric") {
  ew::Array<double> points = cloud(many, 3);
  ew::Job job;
  const ew::Neighbors found =
      approximately({.data = ew::Array<float>(points.view()), .metric = ew::Metric::cosine}, job);
  CHECK(job.report().choices.at("search") == "approximate");
  const std::vector<double> origin(width, 0);
  for (Index i = 0; i < many; ++i) {
    const double length = plain_distance(points.row(i), origin);
    for (double& entry : points.row(i)) entry /= length;
  }
  CHECK(recall_of(found, points, points, step, others) >= 0.975);
}

TEST_CASE("search is exact for noise and for small input, and approximate for large") {
  const ew::Array<double> noise = normal_matrix(3000, 60, 4);
  ew::Job job;
  CHECK(recall_of(approximately({.data = noise}, job), noise, noise, step, others) == 1);
  CHECK(job.report().choices.at("search") == "blocked");
  for (const Index rows : {many, Index{40'000}}) {
    ew::Finder(ew::Samples({.data = cloud(rows, 5)}, job), job).nearest(5);
    CHECK(job.report().choices.at("search") == (rows == many ? "blocked" : "approximate"));
  }
}

TEST_CASE("searches by class may be approximate") {
  const ew::Array<double> points = cloud(2 * many, 6);
  std::vector<Vertex> classes(2 * many);
  for (Index i = 0; i < 2 * many; ++i) classes[i] = points(i, 0) > 0 ? 1 : 0;
  const bool own = GENERATE(true, false);
  ew::Job job;
  const ew::Samples samples(points, job);
  const ew::Finder find(samples, job);
  const ew::Neighbors found = own ? find.nearest_of_class(10, classes, classes, Search::approximate)
                                  : find.nearest_outside_class(10, classes, classes, Search::approximate);
  const auto admits = [&](Index i, Index j) { return i != j && (classes[i] == classes[j]) == own; };
  CHECK(recall_of(found, points, points, 2 * step, admits) >= 0.975);
  const double reported = job.report().figures.at("neighbor_recall").front();
  CHECK(reported >= 0.985);
  if (own) CHECK(reported < 1);
}

TEST_CASE("saved cells answer new rows, singly as together, and are not copied") {
  const ew::Array<double> points = cloud(many, 7);
  const ew::Array<double> fresh = cloud(100, 8);
  const ew::Archive archive = saved_after_search(points);
  const ew::Samples restored = ew::Samples::restore(archive);
  ew::Job job;
  const auto nearest = [&](ew::ConstView rows) {
    return ew::Finder(ew::Samples(rows, job), restored, job).nearest(10);
  };
  const ew::Neighbors found = nearest(fresh);
  CHECK(job.report().choices.at("search") == "approximate");
  CHECK(recall_of(found, fresh, points, 1, anyone) >= 0.975);
  for (Index i = 0; i < 20; ++i) {
    CHECK(std::ranges::equal(nearest(fresh.view().middle_rows(i, 1)).columns, found.columns_of(i)));
    CHECK(nearest(points.view().middle_rows(i, 1)).columns.front() == i);
  }
  ew::Archive again;
  restored.save(again);
  CHECK(again.matrix<Vertex>("cells/members").view.data == archive.matrix<Vertex>("cells/members").view.data);

  ew::Archive bare;
  bare.put("space", archive.text("space"));
  bare.put_data("features", archive.data("features"));
  const ew::Samples without = ew::Samples::restore(bare);
  CHECK(recall_of(ew::Finder(ew::Samples(fresh, job), without, job).nearest(10), fresh, points, 5, anyone) == 1);
}

TEST_CASE("damaged cells are refused") {
  const ew::Archive archive = saved_after_search(cloud(many, 9));
  const auto refuses = [&](const std::string& name, Index row, auto value) {
    CHECK_THROWS_WITH(ew::Samples::restore(with_entry_changed(archive, "cells/" + name, row, value)),
                      mentions("damaged"));
  };
  refuses("members", 3, Vertex{many});
  refuses("members", 3, archive.matrix<Vertex>("cells/members").view(4, 0));
  refuses("adjacent", 3, Vertex{-1});
  refuses("adjacent", 3, Vertex{many});
  refuses("starts", 3, Index{many + 1});
  refuses("centers", 3, std::nan(""));
  refuses("reach", 0, std::nan(""));
  ew::Archive narrow = archive;
  narrow.put("cells/centers",
             ew::share(ew::Array<double>(archive.matrix<double>("cells/centers").view.middle_cols(0, 3))));
  CHECK_THROWS_WITH(ew::Samples::restore(narrow), mentions("damaged"));
}

TEST_CASE("the scan of 16-bit codes is exact with every instruction set") {
  const Index cols = GENERATE(1, 7, 50);
  const ew::Array<double> points = normal_matrix(900, cols, 10);
  const ew::Array<double> fresh = normal_matrix(21, cols, 11);
  on_every_target([&] {
    ew::Job job;
    const ew::Samples samples(points, job);
    const ew::Neighbors found = ew::Finder(ew::Samples(fresh, job), samples, job).nearest_by<ew::PlainScan>(6);
    CHECK(recall_of(found, fresh, points, 1, anyone) == 1);
  });
}

TEST_CASE("samples tell whether a search of them was approximate") {
  ew::Array<double> points = normal_matrix(20'000, 30, 1);
  for (Index j = 0; j < 30; ++j) ew::scale(points.view().middle_cols(j, 1), std::pow(0.6, j));
  ew::Job job;
  const ew::Samples samples(points, job);
  ew::Finder(samples, job).nearest(5, Search::exact);
  CHECK_FALSE(samples.space().has_approximated());
  ew::Finder(samples, job).nearest(5, Search::approximate);
  CHECK(samples.space().has_approximated());
}
