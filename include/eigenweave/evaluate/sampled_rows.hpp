#pragma once

#include <cmath>
#include <vector>

#include <eigenweave/core/error.hpp>
#include <eigenweave/core/random.hpp>
#include <eigenweave/evaluate/quality.hpp>
#include <eigenweave/neighbors/samples.hpp>

namespace eigenweave::detail {

inline Samples samples_with_all_distances(const Input& input, const Job& job) {
  Samples samples(input, job);
  if (!samples.has_all_distances()) {
    refuse("a graph of ", name_of(input.kind),
           " has no distance for most pairs, so it cannot be scored; give features "
           "or a full distance matrix");
  }
  return samples;
}

inline Index neighbors_to_score(const QualityOptions& options, Index rows, Index least, Index most) {
  if (most < least) refuse("there are only ", rows, " distinct rows; scoring needs at least 3");
  const Index neighbors = options.neighbors.value_or(std::min<Index>(10, most));
  if (neighbors < least || neighbors > most) {
    refuse("neighbors is ", neighbors, "; for ", rows, " rows give ", least, " to ", most);
  }
  return neighbors;
}

inline std::vector<Vertex> rows_to_score(const QualityOptions& options, Index rows, const Job& job) {
  constexpr Index affordable_pairs = 100'000'000;
  const Index count = options.rows.value_or(std::max<Index>(1000, affordable_pairs / rows));
  if (count < 2) refuse("rows is ", count, "; score at least 2");
  return Random(job.seed()).sample(rows, count);
}

/// A statistic of sums over `scored` of `population` rows, with its jackknife error. `without(i)` is its value without
/// row i, and `without(scored)` its value on all of them.
inline Estimate jackknife(Index scored, Index population, FunctionRef<double(Index)> without) {
  const double value = without(scored);
  double squares = 0;
  for (Index i = 0; i < scored && scored < population; ++i) squares += std::pow(without(i) - value, 2);
  const auto count = static_cast<double>(scored);
  return {value, std::sqrt(squares * (count - 1) / count * (1 - count / static_cast<double>(population)))};
}

inline Estimate estimate_mean(const std::vector<double>& values, Index population) {
  double sum = 0;
  for (const double value : values) sum += value;
  const Index count = std::ssize(values);
  return jackknife(count, population, [&](Index i) {
    return i < count ? (sum - values[i]) / static_cast<double>(count - 1) : sum / static_cast<double>(count);
  });
}

}  // namespace eigenweave::detail
