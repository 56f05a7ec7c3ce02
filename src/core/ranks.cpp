#include <eigenweave/core/ranks.hpp>

#include <numeric>

#include <eigenweave/core/rows.hpp>

namespace eigenweave {

const Ranks& Ranks::alone() {
  static const Ranks only;
  return only;
}

Index Ranks::sum_before(Index count) const {
  const auto value = static_cast<double>(count);
  const std::vector<double> counts = gather({&value, 1});
  return static_cast<Index>(std::accumulate(counts.begin(), counts.begin() + own(), 0.0));
}

// Quickselect. The pivot is the median of the ranks' medians, so that no other value travels.
double Ranks::value_at(Index place, std::vector<double> values) const {
  const auto select = [](std::span<double> among, Index at) {
    std::nth_element(among.begin(), among.begin() + at, among.end());
    return among.subspan(at, 1);
  };
  if (size() == 1) return select(values, place).front();
  for (;;) {
    std::vector<double> medians = gather(values.empty() ? std::span<double>() : select(values, std::ssize(values) / 2));
    const double pivot = select(medians, std::ssize(medians) / 2).front();
    const Index below = sum(std::ranges::count_if(values, [&](double value) { return value < pivot; }));
    const Index up_to = below + sum(std::ranges::count(values, pivot));
    if (place >= below && place < up_to) return pivot;
    std::erase_if(values, [&](double value) { return place < below ? value >= pivot : value <= pivot; });
    if (place >= up_to) place -= up_to;
  }
}

std::vector<Vertex> Ranks::rows_of_least(std::span<const double> keys, Index count) const {
  const Index first = sum_before(std::ssize(keys));
  std::vector<double> offered_keys;
  std::vector<double> offered_rows;
  for (const Vertex row : least_first(keys, std::min(count, std::ssize(keys)))) {
    offered_keys.push_back(keys[row]);
    offered_rows.push_back(static_cast<double>(first + row));
  }
  const std::vector<double> rows = gather(offered_rows);
  std::vector<Vertex> least = least_first(gather(offered_keys), count);
  for (Vertex& row : least) row = static_cast<Vertex>(rows[row]);
  return least;
}

Index Ranks::count_distinct(std::span<const double> values) const {
  const auto distinct = [](std::vector<double> some) {
    std::sort(some.begin(), some.end());
    some.erase(std::unique(some.begin(), some.end()), some.end());
    return some;
  };
  const std::vector<double> here = distinct({values.begin(), values.end()});
  return size() == 1 ? std::ssize(here) : sum(std::ssize(distinct(bring_equals_together(here))));
}

}  // namespace eigenweave
