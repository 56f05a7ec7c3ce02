#pragma once

#include <algorithm>
#include <vector>

#include "io/strings.hpp"
#include "io/table/dialect.hpp"

namespace eigenweave::io {

/// A record with each of its cells judged, for working out a layout.
struct Row {
  Row(const Record& record, const Dialect& dialect) : line(record.line), cells(cells_of(record, dialect.separator)) {
    for (const Cell& cell : cells) kinds.push_back(dialect.kind_of(cell));
  }

  Index size() const { return std::ssize(cells); }
  Index count(CellKind kind) const { return std::count(kinds.begin(), kinds.end(), kind); }
  Index filled() const {
    return std::count_if(cells.begin(), cells.end(), [](const Cell& cell) { return !cell.text.empty(); });
  }
  /// The size without empty cells at the end.
  Index extent() const {
    Index used = size();
    while (used > 0 && cells[used - 1].text.empty()) --used;
    return used;
  }

  /// Whether any of its numbers is more than plain digits.
  bool has_fractions() const {
    for (Index j = 0; j < size(); ++j) {
      if (kinds[j] == CellKind::number && !parse_count(cells[j].text)) return true;
    }
    return false;
  }

  /// Past the end, cells are empty.
  std::string_view operator[](Index position) const { return position < size() ? cells[position].text : ""; }
  bool is(CellKind kind, Index position) const {
    return (position < size() ? kinds[position] : CellKind::missing) == kind;
  }

  Index line;
  std::vector<Cell> cells;
  std::vector<CellKind> kinds;
};

}  // namespace eigenweave::io
