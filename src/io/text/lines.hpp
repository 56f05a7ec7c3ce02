#pragma once

#include <limits>
#include <vector>

#include "io/strings.hpp"
#include "io/table/records.hpp"

namespace eigenweave::io {

/// The lines that are not blank, for forms in which a quote is a letter like any other. Lines that start with one of
/// the `comment_marks` are left out.
inline std::vector<Record> lines_of(std::string_view content, std::string_view comment_marks = "",
                                    std::size_t most = std::numeric_limits<std::size_t>::max()) {
  const char line_end = content.find('\n') != std::string_view::npos ? '\n' : '\r';
  std::vector<Record> lines;
  for (Index number = 1; !content.empty() && lines.size() < most; ++number) {
    const std::string_view line = content.substr(0, content.find(line_end));
    content.remove_prefix(std::min(line.size() + 1, content.size()));
    const std::string_view visible = trimmed(line);
    if (!visible.empty() && comment_marks.find(visible.front()) == std::string_view::npos)
      lines.push_back({line, number});
  }
  return lines;
}

}  // namespace eigenweave::io
