#include "evaluate/ranks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

namespace eigenweave::detail {

std::vector<Index> count_up_to(std::span<double> values, std::span<const double> bounds) {
  if (bounds.empty()) return {};
  std::size_t relevant = 0;
  const double last = bounds.back();
  for (const double value : values) {
    values[relevant] = value;
    relevant += value <= last ? 1 : 0;
  }
  // Binary searches without branches, several abreast so that they wait for memory together.
  constexpr std::size_t abreast = 8;
  std::vector<double> padded(std::bit_ceil(bounds.size()), std::numeric_limits<double>::infinity());
  std::copy(bounds.begin(), bounds.end(), padded.begin());
  std::vector<Index> counts(padded.size(), 0);
  for (std::size_t first = 0; first < relevant; first += abreast) {
    const std::size_t size = std::min(abreast, relevant - first);
    std::array<double, abreast> sought{};
    std::array<std::size_t, abreast> places{};
    std::copy_n(&values[first], size, sought.begin());
    for (std::size_t step = padded.size() / 2; step > 0; step /= 2) {
      for (std::size_t k = 0; k < abreast; ++k) {
        places[k] += step * static_cast<std::size_t>(padded[places[k] + step - 1] < sought[k]);
      }
    }
    for (std::size_t k = 0; k < size; ++k) ++counts[places[k]];
  }
  counts.resize(bounds.size());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace eigenweave::detail
