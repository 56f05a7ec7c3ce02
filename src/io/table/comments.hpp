#pragma once

#include "io/table/columns.hpp"

// A line that starts with '#' may be a comment, a row whose name starts so, or the header.

namespace eigenweave::io {

/// Not a whole row that starts with a name such as "#7", or with an error such as "#N/A".
bool is_comment(const Record& record, const Dialect& dialect, std::span<const Column> columns);

/// The line above the first row that has a heading for each column, as QIIME and NumPy write it. Refuses one that could
/// as well be a row, unless the user has said that there `is_one`.
std::optional<Row> header_behind_hash(std::span<const Record> sample, const Dialect& dialect,
                                      std::span<const Column> columns, bool is_one);

}  // namespace eigenweave::io
