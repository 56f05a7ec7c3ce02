#include <mutex>
#include <utility>

#include <eigenweave/neighbors/exact_indexes.hpp>
#include <eigenweave/neighbors/shortlists.hpp>

#include "neighbors/dense_rows.hpp"
#include "neighbors/packed_points.hpp"

namespace eigenweave {

using detail::PackedPoints;

struct BlockedIndex::Blocks {
  detail::Frame frame;
  PackedPoints points;

  Blocks(const Data& rows, const Job& job) : frame(rows, job), points(rows, frame, job) {}
};

// One search. Each block of queries meets the nearest blocks first, so that its limits tighten early. Within one set
// each pair of blocks is met once, and both sides gain from it.
class BlockedIndex::Run {
 public:
  Run(const Blocks& index, const Data& rows, const Data& queries, const PackedPoints& packed, const Request& request,
      const Job& job)
      : frame_(index.frame),
        rows_(rows),
        queries_(queries),
        left_(packed),
        right_(index.points),
        symmetric_(request.within_one_set),
        job_(job),
        lists_(queries.rows(), rows.rows(), request, job),
        slack_(left_.blocks() * left_.block_points, 0),
        no_slack_(symmetric_ ? 0 : right_.blocks() * right_.block_points, 0),
        locks_(left_.blocks()),
        partners_(left_.blocks(), right_.blocks()),
        rank_(left_.blocks(), right_.blocks()) {
    for (Index point = 0; point < queries.rows(); ++point) update_slack(point);
    job.parallel_for(left_.blocks(), 16, [&](Range range) {
      std::vector<Entry> ranking(right_.blocks());
      for (Index a = range.begin; a < range.end; ++a) {
        for (Vertex b = 0; b < right_.blocks(); ++b)
          ranking[b] = {b, symmetric_ && a == b ? -1 : center_distance(a, b)};
        std::ranges::sort(ranking, detail::is_nearer);
        for (Vertex rank = 0; rank < right_.blocks(); ++rank) {
          partners_(a, rank) = ranking[rank].column;
          rank_(a, ranking[rank].column) = rank;
        }
      }
    });
  }

  // Meets each block's partners of the given ranks.
  void meet_partners(Index first_rank, Index end_rank) {
    const Index blocks = left_.blocks();
    job_.parallel_for(blocks, 1, [&](Range range) {
      // Threads start far apart, so that they seldom want the same block.
      const Index a = range.begin % 2 == 0 ? range.begin / 2 : blocks - 1 - range.begin / 2;
      for (Index rank = first_rank; rank < end_rank; ++rank) {
        job_.poll(static_cast<double>(first_rank * blocks + (end_rank - first_rank) * range.begin) /
                  static_cast<double>(blocks * right_.blocks()));
        const Index b = partners_(a, rank);
        if (!symmetric_ || a == b) {
          const std::scoped_lock lock(locks_[a]);
          meet(a, b);
        } else if (std::pair(rank, a) < std::pair<Index, Index>(rank_(b, a), b)) {
          const std::scoped_lock lock(locks_[a], locks_[b]);
          meet(a, b);
        }
      }
    });
  }

  Neighbors finish() { return lists_.finish(); }

 private:
  static constexpr double no_limit = 1e30;

  double center_distance(Index a, Index b) const {
    return kernels::euclidean_distance(&left_.centers(a, 0), &right_.centers(b, 0), left_.centers.cols());
  }

  void update_slack(Index point) {
    const double limit = lists_.limit(left_.order[point]) * frame_.factor;
    slack_[point] = static_cast<float>(std::min(limit * limit * (0.5 + 1e-6) + 1e-30, no_limit));
  }

  float largest_slack(Index block) const {
    return std::ranges::max(std::span(slack_).subspan(block * left_.block_points, left_.block_points));
  }

  void meet(Index a, Index b) {
    const double gap = center_distance(a, b) - left_.radii[a] - right_.radii[b];
    if (gap > 0 && gap * gap / 2 > std::max(largest_slack(a), symmetric_ ? largest_slack(b) : 0)) return;
    const auto decide = [&](Index i, Index j) {
      const Index left = a * left_.block_points + i;
      const Index right = b * right_.block_points + j;
      const Vertex query = left_.order[left];
      const Vertex row = right_.order[right];
      const double distance = detail::dense_distance(Metric::euclidean, queries_, query, rows_, row);
      lists_.offer(query, row, distance);
      update_slack(left);
      if (!symmetric_) return;
      lists_.offer(row, query, distance);
      update_slack(right);
    };
    kernels::filter_pairs(left_.block(a, slack_), right_.block(b, symmetric_ ? slack_ : no_slack_), frame_.stage_widths,
                          symmetric_ && a == b, decide);
  }

  const detail::Frame& frame_;
  const Data& rows_;
  const Data& queries_;
  const PackedPoints& left_;
  const PackedPoints& right_;
  bool symmetric_;
  const Job& job_;
  Shortlists lists_;
  std::vector<float> slack_;
  std::vector<float> no_slack_;
  std::vector<std::mutex> locks_;
  Array<Vertex> partners_;  // Of each block of queries, nearest first.
  Array<Vertex> rank_;      // The inverse of each row of partners_.
};

BlockedIndex::BlockedIndex(const IndexedRows& rows, const Job& job)
    : blocks_(std::make_shared<Blocks>(detail::dense_euclidean(rows, "blocks"), job)) {}

Neighbors BlockedIndex::search(const IndexedRows& rows, const Data& queries, const Request& request, Job& job) const {
  job.chose("search", "blocked");
  const std::optional<PackedPoints> packed =
      request.within_one_set ? std::nullopt : std::make_optional<PackedPoints>(queries, blocks_->frame, job);
  Run run(*blocks_, rows.data, queries, packed ? *packed : blocks_->points, request, job);
  const Index blocks = blocks_->points.blocks();
  for (Index done = 0; done < blocks; done = 2 * done + 1) run.meet_partners(done, std::min(blocks, 2 * done + 1));
  return run.finish();
}

}  // namespace eigenweave
