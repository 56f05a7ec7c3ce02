#include "io/table/comments.hpp"

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {

bool is_comment(const Record& record, const Dialect& dialect, std::span<const Column> columns) {
  if (!record.starts_like_comment()) return false;
  const Row row(record, dialect);
  if (row.size() != std::ssize(columns)) return true;
  const auto lacks_number = [&](const Column& column) {
    return column.holds_numbers && !row.is(CellKind::number, column.position);
  };
  // Between spaces, "#" and "##" are names like any other.
  if (record.text.starts_with("# ") || record.text.starts_with("## ")) {
    return dialect.separator != ' ' || std::ranges::any_of(columns, lacks_number);
  }
  if (row.is(CellKind::missing, 0)) return record.text.find_first_not_of('#') == std::string_view::npos;
  return columns.front().holds_numbers || row.count(CellKind::number) == 0;
}

std::optional<Row> header_behind_hash(std::span<const Record> sample, const Dialect& dialect,
                                      std::span<const Column> columns, bool is_one) {
  const auto is_row = [&](const Record& record) { return !is_comment(record, dialect, columns); };
  const auto body = std::ranges::find_if_not(sample, &Record::starts_like_comment);
  const Index width = 1 + std::find_if(columns.rbegin(), columns.rend(), [](const Column& column) {
                            return column.role != Role::blank;
                          })->position;
  std::optional<Row> header;
  for (auto record = sample.begin(); record != body && body != sample.end(); ++record) {
    const Row row(record->uncommented(), dialect);
    const bool lacks_corner = row.extent() == width - 1 && !columns.front().holds_numbers;
    if ((row.extent() != width && !lacks_corner) || row[0].ends_with(':')) continue;
    if (is_id_heading(row[0])) return row;
    if (!is_row(*record)) {
      if (!row.has_fractions() || record->text.starts_with("# ")) header = row;
      continue;
    }
    if (is_one) return row;
    const bool others_start_so = std::count_if(sample.begin(), sample.end(), [&](const Record& other) {
                                   return other.starts_like_comment() && is_row(other);
                                 }) > 1;
    const bool is_named_by_number = !lacks_corner && row.is(CellKind::number, 0);
    if (others_start_so || is_named_by_number || row.has_fractions() ||
        Row(*record, dialect).is(CellKind::missing, 0)) {
      break;
    }
    refuse("line ", row.line, " starts with '#', and could be a header or a sample; give --header yes or no");
  }
  return header;
}

}  // namespace eigenweave::io
