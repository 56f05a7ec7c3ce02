#include "io/pairwise/rounding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <eigenweave/core/random.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {

Rounding::Rounding(std::span<const double> values) {
  constexpr std::size_t sampled = 4096;
  std::vector<double> sizes;
  for (std::size_t i = 0; i < std::min(values.size(), sampled); ++i) {
    const double size = std::abs(values[values.size() > sampled ? scramble(i) % values.size() : i]);
    if (!(size > 0 && std::isfinite(size))) continue;
    sizes.push_back(size);
    std::array<char, 32> room{};
    const std::string_view shortest(
        room.data(), std::to_chars(room.data(), room.data() + room.size(), size, std::chars_format::scientific).ptr);
    const std::size_t mark = shortest.find('e');
    const auto digits = static_cast<int>(std::ranges::count_if(shortest.substr(0, mark), is_digit));
    digits_ = std::max(digits_, digits);
    decimals_ = std::max(decimals_, digits - 1 - static_cast<int>(*parse_plain_number(shortest.substr(mark + 1))));
  }
  std::ranges::sort(sizes);
  if (!sizes.empty()) typical_ = sizes[sizes.size() / 2];
}

bool Rounding::explains(double a, double b) const {
  const double size = std::max(std::abs(a), std::abs(b));
  const double gap = std::abs(a - b);
  // Distances are often roots of sums whose error is that of the typical square.
  const double scale = std::max(size, typical_);
  if (gap / scale * (size / scale) <= 16.0 * std::numeric_limits<float>::epsilon()) return true;
  const double last_digit = std::pow(10.0, std::max<double>(-decimals_, std::floor(std::log10(size)) + 1 - digits_));
  // Small whole numbers are counts, not roundings.
  return gap <= 1.001 * last_digit && last_digit <= (decimals_ > 0 ? 0.1 : 0.01) * scale;
}

}  // namespace eigenweave::io
