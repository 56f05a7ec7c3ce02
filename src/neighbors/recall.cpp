#include <eigenweave/neighbors/recall.hpp>

#include <cmath>

#include <eigenweave/core/random.hpp>

namespace eigenweave::detail {
namespace {

constexpr Index typical_sample = 352;
constexpr Index outlying_sample = 64;
constexpr Index queries_for_an_outlier = 50;

std::vector<Vertex> outlying_queries(const Shortlists& lists, Index queries) {
  std::vector<Entry> limits(queries);
  for (Vertex query = 0; query < queries; ++query) limits[query] = {query, lists.limit(query)};
  std::vector<Vertex> outlying(groups_of(queries_for_an_outlier, queries));
  const auto first = limits.end() - std::ssize(outlying);
  std::nth_element(limits.begin(), first, limits.end(), [](const Entry& a, const Entry& b) { return is_nearer(a, b); });
  std::transform(first, limits.end(), outlying.begin(), [](const Entry& entry) { return entry.column; });
  std::ranges::sort(outlying);
  return outlying;
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const auto place =
      values.begin() + std::min(std::ssize(values) - 1, static_cast<Index>(share * static_cast<double>(values.size())));
  std::ranges::nth_element(values, place);
  return *place;
}

Recall Stratum::recall_of(const Shortlists& lists) const {
  double sum = 0;
  double squares = 0;
  for (Index i = 0; i < truth.rows(); ++i) {
    const std::span<const double> found = lists.distances(sample[i]);
    const double last = truth.length_of(i) > 0 ? truth.values_of(i).back() : infinity;
    const double share =
        static_cast<double>(std::ranges::upper_bound(found, last) - found.begin()) / static_cast<double>(found.size());
    sum += share;
    squares += share * share;
  }
  const auto count = static_cast<double>(truth.rows());
  return {sum / count, std::sqrt(std::max(0.0, squares - sum * sum / count)) / count};
}

std::vector<Stratum> strata_of(const Shortlists& lists, Index queries, const Job& job,
                               FunctionRef<Neighbors(std::span<const Vertex>)> truth_of) {
  std::vector<Stratum> strata;
  std::vector<Vertex> sampled;
  const auto add = [&](std::vector<Vertex> members, Index size, double aim, double least) {
    std::vector<Vertex> sample = Random(job.seed(), strata.size() + 1).sample(std::ssize(members), size);
    for (Vertex& query : sample) sampled.push_back(query = members[query]);
    strata.push_back({std::move(members), std::move(sample), {}, aim, least});
  };
  add(all_rows(queries), typical_sample, 0.992, 0.986);
  add(outlying_queries(lists, queries), outlying_sample, 0.975, 0.95);
  // One scan serves both, since reading the rows is much of its cost.
  const Neighbors truth = truth_of(sampled);
  const std::vector<Vertex> places = all_rows(truth.rows());
  std::span<const Vertex> left = places;
  for (Stratum& stratum : strata) {
    stratum.truth = select_rows(truth, left.first(stratum.sample.size()), job);
    left = left.subspan(stratum.sample.size());
  }
  return strata;
}

}  // namespace eigenweave::detail
