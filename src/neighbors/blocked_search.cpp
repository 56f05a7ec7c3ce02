#include "neighbors/blocked_search.hpp"

#include <mutex>
#include <utility>

#include <eigenweave/core/random.hpp>

#include "neighbors/dense_rows.hpp"

namespace eigenweave::detail {
namespace {

constexpr Index recall_rows = 400;
constexpr double enough_recall = 0.99;  // On the sample, so that the true recall is above 0.98.
constexpr float no_limit = 1e30F;

}  // namespace

// One search. Within one set each pair of blocks is met once, and both sides gain from it.
class BlockedSearch::Run {
 public:
  Run(const BlockedSearch& index, const Data& queries, const PackedPoints& packed, const Request& request,
      const Job& job)
      : index_(index),
        queries_(queries),
        left_(packed),
        right_(index.points_),
        symmetric_(request.within_one_set),
        job_(job),
        lists_(queries.rows(), index.features_.rows(), request, job),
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
        std::ranges::sort(ranking, is_nearer);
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

  Shortlists& lists() { return lists_; }
  bool every_list_is_full() const { return std::ranges::max(slack_) < no_limit; }

 private:
  double center_distance(Index a, Index b) const {
    return kernels::euclidean_distance(&left_.centers(a, 0), &right_.centers(b, 0), left_.centers.cols());
  }

  void update_slack(Index point) {
    const double limit = lists_.limit(left_.order[point]) * index_.frame_.factor;
    slack_[point] = static_cast<float>(std::min<double>(limit * limit * (0.5 + 1e-6) + 1e-30, no_limit));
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
      const double distance = dense_distance(Metric::euclidean, queries_, query, index_.features_, row);
      lists_.offer(query, row, distance);
      update_slack(left);
      if (!symmetric_) return;
      lists_.offer(row, query, distance);
      update_slack(right);
    };
    kernels::filter_pairs(left_.block(a, slack_), right_.block(b, symmetric_ ? slack_ : no_slack_),
                          index_.frame_.stage_widths, symmetric_ && a == b, decide);
  }

  const BlockedSearch& index_;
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

BlockedSearch::BlockedSearch(Data features, const Job& job)
    : features_(std::move(features)), frame_(features_, job), points_(features_, frame_, job) {}

bool BlockedSearch::would_take_minutes(Index queries) const {
  const Index typical_depth = frame_.axes.cols() > 0 ? 64 : frame_.width();
  return static_cast<double>(queries * features_.rows()) * static_cast<double>(typical_depth) > 1e13;
}

Neighbors BlockedSearch::search(const Data& queries, const Request& request, Job& job) const {
  const bool approximate =
      request.search == Search::approximate ||
      (request.search == Search::automatic && !request.radius && would_take_minutes(queries.rows()));
  std::vector<Vertex> sample;
  Neighbors truth;
  if (approximate) {
    sample = Random(job.seed()).sample(queries.rows(), recall_rows);
    const Index count = request.count + (request.within_one_set ? 1 : 0);
    truth = search(queries.select(sample, job), {.count = count, .search = Search::exact}, job);
  }
  job.chose("search", approximate ? "approximate" : "blocked");

  const std::optional<PackedPoints> packed =
      request.within_one_set ? std::nullopt : std::make_optional<PackedPoints>(queries, frame_, job);
  Run run(*this, queries, packed ? *packed : points_, request, job);
  for (Index done = 0; done < points_.blocks();) {
    const Index end = std::min(points_.blocks(), done + 1 + done / (approximate ? 6 : 1));
    run.meet_partners(std::exchange(done, end), end);
    if (!approximate || !run.every_list_is_full()) continue;
    Index found = 0;
    for (Index i = 0; i < truth.rows(); ++i) found += run.lists().count_within(sample[i], truth.values_of(i).back());
    const double recall = static_cast<double>(found) / static_cast<double>(truth.rows() * request.count);
    job.report().figures["neighbor_recall"] = {recall};
    if (recall >= enough_recall) break;
  }
  return run.lists().finish();
}

}  // namespace eigenweave::detail
