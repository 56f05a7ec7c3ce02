#pragma once

#include <array>
#include <charconv>
#include <string>
#include <vector>

#include <eigenweave/core/job.hpp>

namespace eigenweave::io {

/// Appends the shortest digits that read back as the same number.
template <class T>
void append_number(std::string& out, T value) {
  std::array<char, 32> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

/// Writes `text_of(first, count)` for all rows in order. The texts are made side by side, a few at a time.
inline void write_rows(FunctionRef<void(std::string_view)> sink, Index rows, Index numbers_a_row, const Job& job,
                       FunctionRef<std::string(Index, Index)> text_of) {
  const Index grain = grain_for(4 * numbers_a_row);
  const Index batch = 8 * grain * job.threads();
  for (Index first = 0; first < rows; first += batch) {
    const Index count = std::min(batch, rows - first);
    std::vector<std::string> parts(groups_of(grain, count));
    job.parallel_for(count, grain,
                     [&](Range range) { parts[range.begin / grain] = text_of(first + range.begin, range.size()); });
    for (const std::string& part : parts) sink(part);
  }
}

}  // namespace eigenweave::io
