#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/core/index.hpp>

// The text of a table as records and cells, quoted as in RFC 4180. A space as separator stands for any run of blanks.

namespace eigenweave::io {

inline constexpr char no_separator = '\n';

/// One line, or several if a quoted cell spans them.
struct Record {
  std::string_view text;
  Index line;

  bool starts_like_comment() const { return text.starts_with('#'); }
  /// Without the '#' and the spaces at its start.
  Record uncommented() const { return {text.substr(std::min(text.find_first_not_of("# "), text.size())), line}; }
};

/// Without the blanks and quotes around it.
struct Cell {
  std::string_view text = {};
  bool quoted = false;

  std::string unescaped() const;
};

/// The content without a byte-order mark. Refuses what is not text.
std::string_view plain_text(std::string_view content);

/// Leaves out the first `skip_lines` lines, and lines of nothing but blanks and separators.
std::vector<Record> split_records(std::string_view content, char separator, Index skip_lines = 0);

/// The first records: enough to judge a table by.
std::vector<Record> sample_records(std::string_view content, char separator, Index skip_lines);

/// Reuses `cells`, since a large table has millions of records.
void split_cells(const Record& record, char separator, std::vector<Cell>& cells);
std::vector<Cell> cells_of(const Record& record, char separator);

}  // namespace eigenweave::io
