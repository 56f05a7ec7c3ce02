#include <eigenweave/neighbors/finder.hpp>

#include "support/catch.hpp"
#include "support/classes.hpp"

namespace {

double by_definition(ew::Metric metric, const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
  if (metric == ew::Metric::bray_curtis) return (a - b).abs().sum() / (a + b).sum();
  if (metric == ew::Metric::jaccard) {
    return 1 - static_cast<double>((a * b > 0).count()) / static_cast<double>((a + b > 0).count());
  }
  return 1 - (a - a.mean()).matrix().normalized().dot((b - b.mean()).matrix().normalized());
}

}  // namespace

TEST_CASE("Bray-Curtis, Jaccard and correlation distances follow their definitions, dense or sparse") {
  const ew::Metric metric = GENERATE(ew::Metric::bray_curtis, ew::Metric::jaccard, ew::Metric::correlation);
  const ew::Index cols = GENERATE(5, 37);
  ew::Matrix counts = (2 * noise(140, cols, 1)).array().floor().max(0);
  counts.col(0).array() += 9;
  const ew::Input dense = ew::as_input(counts);
  const ew::Input sparse = ew::as_input(as_sparse(counts));
  ew::Matrix wanted(140, 140);
  for (ew::Index i = 0; i < 140; ++i) {
    for (ew::Index j = 0; j < 140; ++j) wanted(i, j) = by_definition(metric, counts.row(i), counts.row(j));
  }
  for (const ew::Input& training : {dense, sparse}) {
    ew::Job job;
    ew::Archive archive;
    ew::Samples(ew::measured(training, metric), job).save(archive);
    const ew::Samples samples = ew::Samples::restore(archive);
    for (const ew::Input& queries : {dense, sparse}) {
      ew::Matrix found(140, 140);
      samples.distances_from(samples.admit(queries, job), ew::writable_view_of(found), job);
      CHECK(relative_gap(found, wanted) < 1e-11);
    }
    const ew::Neighbors nearest = ew::Finder(samples, job).nearest(4);
    for (ew::Index i = 0; i < 140; i += 9) {
      ew::Vector sorted = wanted.col(i);
      std::sort(sorted.begin(), sorted.end());
      CHECK_THAT(nearest.values_of(i).back(), WithinAbs(sorted[4], 1e-11));
    }
  }

  counts.row(6).setZero();
  CHECK_THROWS_WITH(ew::Samples(ew::measured(counts, metric), ew::Job()), mentions("row 7") && mentions("empty"));
  CHECK_THROWS_WITH(ew::Samples(ew::measured(as_sparse(counts), metric), ew::Job()), mentions("row 7"));
}

TEST_CASE("a metric of amounts names a negative one") {
  const ew::Matrix table{{1, 2}, {3, -4}};
  CHECK_THROWS_WITH(ew::Samples(ew::measured(table, ew::Metric::bray_curtis), ew::Job()), mentions("row 2, column 2"));
}
