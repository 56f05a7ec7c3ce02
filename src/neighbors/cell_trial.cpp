#include <eigenweave/core/random.hpp>
#include <eigenweave/neighbors/cells.hpp>

#include "neighbors/cell_ranking.hpp"
#include "neighbors/meetings.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index trial_rows = 128;
constexpr Index trial_neighbors = 16;
constexpr double least_reach = 0.05;
constexpr double mutual_reach = 0.65;  // Of a new query's, for the same recall.

}  // namespace

CellTrial CellTrial::run(const Cells& cells, const Data& rows, const Job& job) {
  const std::vector<Vertex> sample = Random(job.seed(), 5).sample(rows.rows(), trial_rows);
  const Request request{.count = std::min(trial_neighbors, rows.rows())};
  const Neighbors truth = scan(rows, cells.all_members(), rows.select(sample, job), request, job);
  const std::vector<Vertex> homes = cells.homes_of_members();
  std::vector<CellRanking> rankings(job.threads(), {cells, rows, request.count});

  // Each neighbour counts as if it were the last, so that the reach suits any count.
  std::vector<double> needed(truth.entries(), 0);
  job.parallel_for(truth.rows(), 4, [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      for (Index at = truth.starts[i]; at < truth.starts[i + 1]; ++at) {
        const Vertex cell = homes[truth.columns[at]];
        if (cell != homes[sample[i]])
          needed[at] = rankings[range.worker].reach_to(cell, sample[i], homes[sample[i]], truth.values[at]);
      }
    }
  });
  const double reach = std::max(least_reach, quantile(needed, 0.99));

  std::atomic<Index> pairs = 0;
  job.parallel_for(truth.rows(), 1, [&](Range range) {
    const Vertex row = sample[range.begin];
    const double limit = truth.values_of(range.begin).back();
    if (limit == 0) return;
    rankings[range.worker].list(
        homes[row], {&row, 1}, [&](Vertex /*row*/) { return mutual_reach * reach * limit; },
        [&](Vertex /*row*/, Vertex cell, double /*remoteness*/) { pairs += std::ssize(cells.members_of(cell)); });
  });
  return {reach, static_cast<double>(pairs) / static_cast<double>(truth.rows() * rows.rows())};
}

}  // namespace eigenweave::detail
