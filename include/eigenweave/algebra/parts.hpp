#pragma once

#include <vector>

#include <eigenweave/core/array.hpp>
#include <eigenweave/core/job.hpp>

namespace eigenweave::detail {

/// A rows x cols sum, of which `add(range, part)` adds one range's share to a matrix of zeros. The parts are made side
/// by side and added in order, so that no thread count changes a bit. `count` is positive.
template <class T = double>
Array<T> sum_of_parts(Index count, Index grain, Index rows, Index cols, const Job& job, const auto& add) {
  std::vector<Array<T>> parts(groups_of(grain, count));
  job.parallel_for(count, grain, [&](Range range) {
    Array<T> part(rows, cols, 0);
    add(range, part.view());
    parts[range.begin / grain] = std::move(part);
  });
  const std::span<T> sum = parts.front().values();
  for (const Array<T>& part : std::span(parts).subspan(1)) {
    std::transform(sum.begin(), sum.end(), part.values().begin(), sum.begin(), std::plus());
  }
  return std::move(parts.front());
}

}  // namespace eigenweave::detail
