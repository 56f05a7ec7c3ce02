#include <eigenweave/evaluate/quality.hpp>

#include <limits>

#include <eigenweave/algebra/magnitude.hpp>
#include <eigenweave/evaluate/pair_sums.hpp>
#include <eigenweave/evaluate/sampled_rows.hpp>

#include "evaluate/ranks.hpp"
#include "kernels/products.hpp"

namespace eigenweave {
namespace {

using detail::PairSums;

constexpr double infinity = std::numeric_limits<double>::infinity();

// The distances from a block of rows to all rows, in units near their size so that squares stay in range.
class DistanceRows {
 public:
  DistanceRows(const Samples& samples, Index height) : samples_(&samples), distances_(height, samples.rows()) {}

  void measure(std::span<const Vertex> rows, const Job& job) {
    samples_->distances_from(samples_->select(rows, job), distances_.view().middle_rows(0, std::ssize(rows)), job);
    if (scale_ > 0) return;
    scale_ = detail::normalizing_factor(std::ranges::max(distances_.row(0)));
  }
  std::span<double> scaled_row(Index i, Vertex self) {
    const std::span<double> row = distances_.row(i);
    for (double& distance : row) distance *= scale_;
    row[self] = 0;
    return row;
  }

 private:
  const Samples* samples_;
  Array<double> distances_;
  double scale_ = 0;
};

// The distances in `there`, ascending, of the rows that are nearest in `here`. Each is the next number down, so that
// counting up to it counts the strictly nearer rows.
std::vector<double> bounds_of_nearest(std::span<const double> here, std::span<const double> there, Index count) {
  std::vector<std::pair<double, Vertex>> heap(count, {infinity, 0});
  double reach = infinity;
  for (Vertex j = 0; j < std::ssize(here); ++j) {
    if (here[j] >= reach) continue;
    std::pop_heap(heap.begin(), heap.end());
    heap.back() = {here[j], j};
    std::push_heap(heap.begin(), heap.end());
    reach = heap.front().first;
  }
  std::vector<double> bounds;
  for (const auto& [distance, row] : heap) bounds.push_back(std::nextafter(there[row], -1.0));
  std::sort(bounds.begin(), bounds.end());
  return bounds;
}

struct RankErrors {
  double fidelity;  // 1 less the ranks beyond k, as a share of the most there could be.
  double kept;      // The share of ranks within k.
};

RankErrors rank_errors(std::span<double> distances, std::span<const double> bounds) {
  const auto k = static_cast<double>(bounds.size());
  double excess = 0;
  double kept = 0;
  for (const Index nearer : detail::count_up_to(distances, bounds)) {
    excess += std::max(0.0, static_cast<double>(nearer) + 1 - k);
    kept += static_cast<double>(nearer) < k ? 1 : 0;
  }
  return {1 - 2 * excess / (k * (2 * static_cast<double>(distances.size()) - 3 * k - 1)), kept / k};
}

}  // namespace

Quality measure_quality(const Input& samples, const Input& embedding, const QualityOptions& options, Job& job) {
  const Index rows = samples.rows();
  if (embedding.rows() != rows) {
    refuse("the embedding has ", embedding.rows(), " rows and the samples ", rows, "; give one row for each sample");
  }
  const Samples input = detail::samples_with_all_distances(samples, job);
  const Samples output = detail::samples_with_all_distances(embedding, job);
  const Index neighbors = detail::neighbors_to_score(options, rows, 1, (rows - 1) / 2);
  const std::vector<Vertex> scored = detail::rows_to_score(options, rows, job);
  const Index count = std::ssize(scored);
  const Index height = std::min(count, std::clamp<Index>(8'000'000 / rows, 16, 512));
  job.require_memory(16.0 * static_cast<double>(height * rows), "scoring", "score a part of the samples");
  DistanceRows before(input, height);
  DistanceRows after(output, height);
  const std::vector<double> ones(rows, 1);
  std::vector<double> trust(count);
  std::vector<double> continuity(count);
  std::vector<double> kept(count);
  std::vector<PairSums> sums(count);
  for (Index top = 0; top < count; top += height) {
    job.poll(static_cast<double>(top) / static_cast<double>(count));
    const auto block = std::span(scored).subspan(top, std::min(height, count - top));
    before.measure(block, job);
    after.measure(block, job);
    job.parallel_for(std::ssize(block), grain_for(rows), [&](Range range) {
      const auto dot = [rows](std::span<const double> a, std::span<const double> b) {
        return kernels::dot(a.data(), b.data(), rows);
      };
      for (Index i = range.begin; i < range.end; ++i) {
        const std::span<double> x = before.scaled_row(i, block[i]);
        const std::span<double> y = after.scaled_row(i, block[i]);
        sums[top + i] = {static_cast<double>(rows - 1), dot(x, ones), dot(y, ones), dot(x, x), dot(y, y), dot(x, y)};
        x[block[i]] = y[block[i]] = infinity;
        const std::vector<double> seeming = bounds_of_nearest(y, x, neighbors);
        const std::vector<double> real = bounds_of_nearest(x, y, neighbors);
        const RankErrors intruders = rank_errors(x, seeming);
        trust[top + i] = intruders.fidelity;
        kept[top + i] = intruders.kept;
        continuity[top + i] = rank_errors(y, real).fidelity;
      }
    });
  }
  PairSums total;
  for (const PairSums& part : sums) total = total.plus(1, part);
  const auto unexplained = [&](Index i) { return (i < count ? total.plus(-1, sums[i]) : total).unexplained(); };
  return {detail::estimate_mean(trust, rows),
          detail::estimate_mean(continuity, rows),
          detail::estimate_mean(kept, rows),
          detail::jackknife(count, rows, unexplained),
          neighbors,
          count};
}

}  // namespace eigenweave
