#include "neighbors/cell_ranking.hpp"

#include <cmath>

#include "neighbors/dense_rows.hpp"

namespace eigenweave::detail {
namespace {

constexpr float unweighted_ranks = 4;

}  // namespace

// A screen's marks are the distances of its centres from home.
void CellRanking::settle_at(Vertex home) {
  if (std::exchange(home_, home) == home) return;
  adjacent_.hold(centers_, cells_.adjacent.view.row(home));
  adjacent_.pass(centers_, {&home, 1}, [&](Vertex /*home*/, std::span<const float> bounds) {
    std::ranges::transform(bounds, adjacent_.marks().begin(),
                           [](float square) { return std::sqrt(std::max(square, 1e-12F)); });
  });
  surroundings_ = adjacent_.distance_of(adjacent_.marks()[many()]);
}

// An outlier with a cell to itself is equally deep behind every plane, which says nothing of where its neighbours are.
// So a home that cannot hold them counts as no nearer than the nearest cell that can.
double CellRanking::distance_home(Vertex query, std::span<const float> bounds) const {
  const double distance = dense_distance(Metric::euclidean, queries_, query, centers_, home_);
  const auto is_roomy = [&](Vertex cell) { return std::ssize(cells_.members_of(cell)) > too_few_; };
  if (is_roomy(home_)) return distance;
  float least = std::ranges::max(bounds);
  for (Index i = 0; i < std::ssize(bounds); ++i) {
    if (is_roomy(cells_.adjacent.view(home_, i))) least = std::min(least, bounds[i]);
  }
  return std::max(distance, adjacent_.distance_of(std::sqrt(std::max(least, 0.0F))));
}

// Leaves the cells within the extent in `ranked_`, least remote first.
void CellRanking::rank(Screen& screen, std::span<const float> bounds, double from_home, double extent,
                       Index first_rank) {
  // Seen from far outside, all the cells around home are about as likely, so they count as less remote.
  const auto nearness = static_cast<float>(std::clamp(surroundings_ / from_home, 1e-6, 1.0));
  const auto weight = [&](Index rank) {
    while (std::ssize(weights_) <= rank)
      weights_.push_back(std::pow(std::max(1.0F, static_cast<float>(weights_.size()) / unweighted_ranks), 0.25F));
    return nearness * weights_[rank];
  };
  const float base = screen.square_of(from_home);
  const float length = screen.length_of(extent);
  const float* spacings = screen.marks().data();
  ranked_.clear();
  for (const Vertex i : screen.select(bounds, {0, spacings, base, 2 * length / weight(first_rank)})) {
    if (spacings[i] > 0) ranked_.emplace_back(std::max(0.0F, (bounds[i] - base) / (2 * spacings[i])), i);
  }
  std::sort(ranked_.begin(), ranked_.end());
  Index kept = 0;
  while (kept < std::ssize(ranked_) && (ranked_[kept].first *= weight(first_rank + kept)) <= length) ++kept;
  ranked_.resize(kept);
}

void CellRanking::list(Vertex home, std::span<const Vertex> asking, FunctionRef<double(Vertex)> extent,
                       FunctionRef<void(Vertex, Vertex, double)> use) {
  settle_at(home);
  const std::span<const Vertex> adjacent = cells_.adjacent.view.row(home);
  // A query that wants many of the adjacent cells probably wants others too, which count as no less remote.
  std::vector<Vertex> roaming;
  std::vector<std::pair<double, double>> terms;  // The distance from home of each, and the least remoteness.
  adjacent_.pass(queries_, asking, [&](Vertex query, std::span<const float> bounds) {
    const double from_home = distance_home(query, bounds);
    rank(adjacent_, bounds, from_home, extent(query), 0);
    for (const auto& [remoteness, i] : ranked_) use(query, adjacent[i], adjacent_.distance_of(remoteness));
    if (std::ssize(ranked_) <= many() || std::ssize(adjacent) == cells_.count()) return;
    roaming.push_back(query);
    terms.emplace_back(from_home, adjacent_.distance_of(ranked_[many()].first));
  });
  if (roaming.empty()) return;

  // The others are taken to be as far from home as the last adjacent one.
  if (all_.marks().empty()) all_.hold(centers_, all_rows(cells_.count()));
  const double spacing = dense_distance(Metric::euclidean, centers_, home, centers_, adjacent.back());
  std::ranges::fill(all_.marks(), std::max(all_.length_of(spacing), 1e-12F));
  for (const Vertex cell : adjacent) all_.marks()[cell] = 0;
  auto next = terms.begin();
  all_.pass(queries_, roaming, [&](Vertex query, std::span<const float> bounds) {
    const auto [from_home, floor] = *next++;
    rank(all_, bounds, from_home, extent(query), many());
    for (const auto& [remoteness, cell] : ranked_) use(query, cell, std::max(floor, all_.distance_of(remoteness)));
  });
}

// Near cells are far quicker to list, so the extent grows by steps.
double CellRanking::reach_to(Vertex cell, Vertex query, Vertex home, double limit, double most) {
  double needed = most;
  for (double reach = 0; reach < needed && limit > 0;) {
    reach = std::min(most, 0.3 + 1.3 * reach);
    list(
        home, {&query, 1}, [&](Vertex /*query*/) { return reach * limit; },
        [&](Vertex /*query*/, Vertex listed, double remoteness) {
          if (listed == cell) needed = std::min(reach, remoteness / limit);
        });
  }
  return needed;
}

}  // namespace eigenweave::detail
