#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <eigenweave/core/disjoint_sets.hpp>
#include <eigenweave/graph/builders.hpp>
#include <eigenweave/graph/pieces.hpp>
#include <eigenweave/neighbors/space.hpp>
#include <eigenweave/prepare/checks.hpp>

// Copies of a row would fill each other's neighbourhoods, so a graph is built on the distinct rows.

namespace eigenweave::detail {

struct DistinctRows {
  Samples samples;
  std::vector<Vertex> of_row;
  double same_within = 0;  ///< The farthest that a row lies from the one that stands for it.

  /// `first` has, for each distinct row so far, the first that is the same.
  DistinctRows merged(std::vector<Vertex> first, const Job& job) const {
    std::vector<Vertex> kept;
    for (Vertex row = 0; row < std::ssize(first); ++row) {
      const bool is_first = first[row] == row;
      first[row] = is_first ? static_cast<Vertex>(kept.size()) : first[first[row]];
      if (is_first) kept.push_back(row);
    }
    if (kept.size() == first.size()) return *this;
    DistinctRows fewer{samples.select(kept, job), of_row};
    for (Vertex& row : fewer.of_row) row = first[row];
    return fewer;
  }
};

inline void note_copies(Index copies, Job& job) {
  if (copies > 0) job.note(text(copies, " of the rows repeat earlier ones, and get their coordinates"));
}

inline DistinctRows without_exact_copies(const Samples& all, Job& job) {
  DistinctRows distinct = DistinctRows{all, all_rows(all.rows())}.merged(all.first_copies(job), job);
  if (distinct.samples.rows() == 1) refuse_equal_rows(all.rows());
  note_copies(all.rows() - distinct.samples.rows(), job);
  return distinct;
}

/// How many of a row's neighbours come before the largest leap in their distances. None if there is no leap.
inline Index before_leap(std::span<const double> distances) {
  Index count = 0;
  double largest = 8;
  for (Index i = 1; i < std::ssize(distances); ++i) {
    if (distances[i] <= largest * distances[i - 1]) continue;
    largest = distances[i] / distances[i - 1];
    count = i;
  }
  return count;
}

/// Replicates, rounding, and multiples under the cosine make many groups that are tiny beside the distance to the next.
/// A few such groups are clusters, and stay.
inline std::optional<DistinctRows> without_near_copies(const DistinctRows& distinct, const Neighbors& neighbors,
                                                       const Partition& pieces, Job& job) {
  constexpr Index fewest_groups = 30;
  const Index rows = neighbors.rows();
  const Index step = groups_of(256, rows);
  Index leaps = 0;
  for (Index row = 0; row < rows; row += step) leaps += before_leap(neighbors.values_of(row)) > 0 ? step : 0;
  if (4 * leaps < rows && pieces.parts() < fewest_groups) return {};

  // A row with no leap may be in a group that is larger than its neighbourhood.
  std::vector<Index> close(rows);
  for (Index row = 0; row < rows; ++row) close[row] = before_leap(neighbors.values_of(row));
  DisjointSets groups(rows);
  std::vector<double> extents(rows, 0);
  for (Vertex row = 0; row < rows; ++row) {
    for (Index i = 0; i < (close[row] > 0 ? close[row] : neighbors.length_of(row)); ++i) {
      const Index at = neighbors.starts[row] + i;
      if (close[row] == 0 && close[neighbors.columns[at]] > 0) continue;
      groups.join(row, neighbors.columns[at]);
      extents[row] = neighbors.values[at];
    }
  }
  std::vector<Vertex> firsts = all_rows(rows);
  for (Vertex row = 0; row < rows; ++row)
    extents[groups.first_of(row)] = std::max(extents[groups.first_of(row)], extents[row]);
  std::erase_if(firsts, [&](Vertex row) { return groups.first_of(row) != row; });
  if (std::ssize(firsts) < fewest_groups) return {};

  // A long chain of short edges is no copy, so each row must itself lie close to the first of its group.
  Job trial = job.aside();
  const Samples& samples = distinct.samples;
  const std::vector<double> gaps = reaches_of(Finder(samples.select(firsts, trial), trial).nearest(1));
  for (Vertex row = 0; row < rows; ++row) {
    const Vertex first = groups.first_of(row);
    extents[first] = std::max(extents[first], samples.space().distance(samples.space(), row, first));
  }
  std::vector<char> is_tiny(rows, 0);
  double same_within = 0;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    is_tiny[firsts[i]] = 2 * extents[firsts[i]] < gaps[i] ? 1 : 0;
    if (is_tiny[firsts[i]] != 0) same_within = std::max(same_within, extents[firsts[i]]);
  }
  // A chance leap within a group splits it, so rows that are as close as other copies join too.
  const double near = std::min(same_within, gaps[least_first(gaps, std::ssize(gaps) * 3 / 4).back()] / 100);
  DisjointSets same(rows);
  for (Vertex row = 0; row < rows; ++row) {
    if (is_tiny[groups.first_of(row)] != 0) same.join(row, groups.first_of(row));
    for (Index at = neighbors.starts[row]; at < neighbors.starts[row + 1] && neighbors.values[at] <= near; ++at)
      same.join(row, neighbors.columns[at]);
  }
  std::vector<Vertex> first = all_rows(rows);
  for (Vertex& row : first) row = same.first_of(row);
  DistinctRows fewer = distinct.merged(std::move(first), job);
  const Index copies = rows - fewer.samples.rows();
  if (4 * copies < rows) return {};
  fewer.same_within = same_within + near;
  job.note(text(copies, " of the rows nearly repeat earlier ones, and get their coordinates"));
  return fewer;
}

}  // namespace eigenweave::detail
