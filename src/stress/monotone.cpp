#include <eigenweave/stress/monotone.hpp>

#include <algorithm>
#include <cmath>

namespace eigenweave::detail {
namespace {

constexpr Index grain = 1 << 15;

// Consecutive pairs that share one fitted value.
struct Pool {
  double sum;
  double count;
};

// Pools adjacent violators. The result does not depend on the order of pooling, so parts can go first.
void append(std::vector<Pool>& pools, Pool next) {
  while (!pools.empty() && pools.back().sum * next.count >= next.sum * pools.back().count) {
    next = {pools.back().sum + next.sum, pools.back().count + next.count};
    pools.pop_back();
  }
  pools.push_back(next);
}

}  // namespace

MonotoneRegression::MonotoneRegression(const Targets& given) {
  const Index rows = given.lengths.rows();
  pairs_.reserve(rows * (rows - 1) / 2);
  for (Vertex i = 0; i < rows; ++i) {
    for (Vertex j = 0; j < i; ++j) {
      if (!given.is_weighted() || given.weights(i, j) > 0) pairs_.push_back({i, j, given.lengths(i, j)});
    }
  }
  std::sort(pairs_.begin(), pairs_.end(), [](const Pair& a, const Pair& b) { return a.length < b.length; });
  given_.resize(pairs_.size());
  for (Index at = 0, first = 0; at < std::ssize(pairs_); ++at) {
    given_[at] = pairs_[at].length;
    sum_of_squares_ += static_cast<double>(given_[at]) * given_[at];
    if (at + 1 < std::ssize(pairs_) && pairs_[at + 1].length == given_[at]) continue;
    if (at > first) ties_.emplace_back(first, at + 1);
    first = at + 1;
  }
}

void MonotoneRegression::refit(ConstView points, Targets& targets, const Job& job) {
  const Index count = std::ssize(pairs_);
  job.parallel_for(count, grain, [&](Range range) {
    for (Pair& pair : std::span(pairs_).subspan(range.begin, range.size())) {
      const double* one = points.row(pair.one).data();
      const double* other = points.row(pair.other).data();
      double square = 0;
      for (Index k = 0; k < points.cols; ++k) square += (one[k] - other[k]) * (one[k] - other[k]);
      pair.length = std::sqrt(static_cast<float>(square));
    }
  });
  job.parallel_for(std::ssize(ties_), groups_of(count, grain * std::ssize(ties_) + 1), [&](Range range) {
    for (const auto& [first, end] : std::span(ties_).subspan(range.begin, range.size())) {
      std::sort(pairs_.begin() + first, pairs_.begin() + end,
                [](const Pair& a, const Pair& b) { return a.length < b.length; });
    }
  });

  std::vector<std::vector<Pool>> parts(groups_of(grain, count));
  job.parallel_for(count, grain, [&](Range range) {
    std::vector<Pool> part;
    for (Index at = range.begin; at < range.end; ++at) append(part, {pairs_[at].length, 1});
    parts[range.begin / grain] = std::move(part);
  });
  std::vector<Pool> pools;
  for (const std::vector<Pool>& part : parts) {
    for (const Pool& pool : part) append(pools, pool);
  }

  std::vector<Index> ends;
  double squares = 0;
  for (const Pool& pool : pools) {
    ends.push_back((ends.empty() ? 0 : ends.back()) + static_cast<Index>(pool.count));
    squares += pool.sum * pool.sum / pool.count;
  }
  const double factor = squares > 0 ? std::sqrt(sum_of_squares_ / squares) : 0;
  job.parallel_for(count, grain, [&](Range range) {
    Index number = std::ranges::upper_bound(ends, range.begin) - ends.begin();
    for (Index at = range.begin; at < range.end; ++number) {
      const auto length = static_cast<float>(factor * pools[number].sum / pools[number].count);
      for (; at < std::min(ends[number], range.end); ++at) {
        targets.lengths(pairs_[at].one, pairs_[at].other) = targets.lengths(pairs_[at].other, pairs_[at].one) = length;
      }
    }
  });
}

Array<double> MonotoneRegression::knots(const Targets& targets) const {
  const Index count = std::ssize(pairs_);
  std::vector<double> rows{0, 0};
  for (Index first = 0; first < count;) {
    const float last = given_[std::min(first + count / 256, count - 1)];
    const Index end = std::ranges::upper_bound(given_, last) - given_.begin();
    rows.resize(rows.size() + 2);
    for (Index at = first; at < end; ++at) {
      rows[rows.size() - 2] += given_[at] / static_cast<double>(end - first);
      rows.back() += targets.lengths(pairs_[at].one, pairs_[at].other) / static_cast<double>(end - first);
    }
    first = end;
  }
  return Array<double>(ConstView{rows.data(), std::ssize(rows) / 2, 2});
}

void interpolate(ConstView knots, std::span<float> lengths) {
  const Array<double> given(knots.middle_cols(0, 1));
  for (float& length : lengths) {
    const Index above = std::ranges::upper_bound(given.values(), length) - given.values().begin();
    const Index high = std::clamp<Index>(above, 1, knots.rows - 1);
    const Index low = above == knots.rows ? 0 : high - 1;
    const double share = (length - knots(low, 0)) / (knots(high, 0) - knots(low, 0));
    length = static_cast<float>(knots(low, 1) + share * (knots(high, 1) - knots(low, 1)));
  }
}

}  // namespace eigenweave::detail
