#pragma once

#include <vector>

#include "io/table/columns.hpp"

namespace eigenweave::io {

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
