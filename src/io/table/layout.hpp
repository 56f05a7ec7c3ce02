#pragma once

#include <string>
#include <vector>

#include "io/table/dialect.hpp"

namespace eigenweave::io {

/// `text` and `blank` are found from the content, so a number in such a column is a fault. The rest may hold anything.
enum class Role { numbers, text, blank, row_names, labels, ignored };

struct Column {
  Index position = 0;
  Role role = Role::blank;
  std::string heading = {};

  /// "column 'height'", or "column 3".
  std::string describe() const;
  /// What an option calls it.
  std::string key() const;
};

/// Where a table's samples start, and what each column is for.
struct Layout {
  std::vector<Column> columns = {};
  Index first_line = 1;
  Index header_line = 0;  ///< 0 if there is none.
  Index title_lines = 0;
};

/// Judges by the first records. Refuses where a first row could be either a header or a sample.
Layout find_layout(std::span<const Record> sample, const Dialect& dialect, const TableOptions& options);

}  // namespace eigenweave::io
