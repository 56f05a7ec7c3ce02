#include "io/pairwise/pair_layout.hpp"

#include <cmath>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

bool starts_like_comment(const Record& record) { return record.starts_like_comment() || record.text.starts_with('%'); }

// Without comments, and without titles of one cell.
std::vector<Row> first_rows(std::string_view content, const Dialect& dialect, Index skip_lines) {
  std::vector<Row> rows;
  for (const Record& record : without_comments(sample_records(content, dialect.separator, skip_lines))) {
    Row row(record, dialect);
    const bool is_title = rows.empty() && row.filled() == 1 && row.is(CellKind::text, 0);
    if (!is_title && !record.text.starts_with('%')) rows.push_back(std::move(row));
  }
  return rows;
}

// A small matrix is as narrow as a list.
bool ends_in_symmetric_block(std::span<const Row> rows, Index width) {
  const auto block = rows.last(width);
  for (Index i = 0; i < width; ++i) {
    for (Index j = 0; j < i; ++j) {
      if (block[i][j] != block[j][i] || block[i][i] != block[j][j]) return false;
    }
  }
  return true;
}

// `body` is all rows but the first, which may be a header.
bool looks_like_pairs(std::span<const Row> rows, const PairLayout& layout, Index used_columns) {
  const std::span<const Row> body = rows.subspan(1);
  const Index count = std::ssize(body) + static_cast<Index>(layout.first_line <= rows.front().line);
  const bool narrow = used_columns <= 3 || layout.has_attributes;
  const auto second_is_text = [&](const Row& row) { return row.is(CellKind::text, layout.ends[1]); };
  const auto texts = std::ranges::count_if(body, second_is_text);
  if (2 * texts > std::ssize(body)) return narrow || count > layout.width;
  const auto has_whole_ends = [&](const Row& row) {
    return std::ranges::all_of(layout.ends, [&](Index end) {
      const double number = row.is(CellKind::number, end) ? *layout.dialect.number(row.cells[end]) : 0;
      return number == std::trunc(number);
    });
  };
  const auto has_ends = [&](const Row& row) { return !row[layout.ends[0]].empty() && !row[layout.ends[1]].empty(); };
  if (!narrow || !std::ranges::all_of(body, has_whole_ends) || !has_ends(rows.front()) || !has_ends(rows.back()))
    return false;
  if (layout.has_attributes) return true;
  return count > used_columns && (count > used_columns + 1 || !ends_in_symmetric_block(rows, used_columns));
}

std::optional<Index> find_value(std::span<const Column> others, const Row& last, bool has_header) {
  std::vector<std::string> keys;
  std::optional<Index> value;
  for (const Column& column : others) {
    const std::string word = plain_word(column.heading);
    if (has_header && (word == "weight" || word == "distance" || word == "value")) return column.position;
    if (has_header && (last.is(CellKind::text, column.position) || is_id_heading(column.heading))) continue;
    keys.push_back(has_header ? column.key() : std::to_string(column.position + 1));
    value = column.position;
  }
  if (keys.size() > 1 || (value && last.is(CellKind::text, *value))) {
    refuse(
        "has more than two names and a value on each line; leave the rest out with --ignore-columns. After the first "
        "two come ",
        listed(keys));
  }
  return value;
}

// They are the first two, unless a later two show by their headings or their text that they are the names.
void put_names_first(std::vector<Column>& used, const Row& last) {
  const auto is_text = [&](const Column& column) { return last.is(CellKind::text, column.position); };
  auto names = std::ranges::adjacent_find(used, are_end_headings, &Column::heading);
  if (names == used.end() && used.size() == 3 && is_text(used[1]) && is_text(used[2]) && !is_text(used[0]))
    names = used.begin() + 1;
  if (names != used.end()) std::rotate(used.begin(), names, names + 2);
}

bool has_word_over_number(const Row& top, const Row& last, std::span<const Column> columns) {
  return std::ranges::any_of(columns, [&](const Column& column) {
    return top.is(CellKind::text, column.position) && last.is(CellKind::number, column.position);
  });
}

}  // namespace

bool PairLayout::is_comment(const Record& record) const {
  if (!starts_like_comment(record)) return false;
  const Row row(record, dialect);
  const bool is_name = row[0].size() > 1 && !is_blank(row[0][1]) && row[0][1] != row[0][0];
  if (!has_text_names || !is_name || (row.extent() != width && !has_attributes)) return true;
  return value && !has_attributes ? !row.is(CellKind::number, *value) : are_end_headings(row[0], row[1]);
}

std::optional<PairLayout> find_pair_layout(std::string_view content, const TableOptions& options) {
  TableOptions separated = options;
  if (!options.separator) separated.separator = separator_of_words(content, options.skip_lines);
  if (separated.separator == no_separator || !options.label_column.empty()) return {};
  PairLayout layout{find_dialect(content, separated)};
  const std::vector<Row> rows = first_rows(content, layout.dialect, options.skip_lines);
  if (rows.size() < 2) return {};
  const Row& top = rows.front();
  const Row& last = rows.back();
  layout.width = std::max(last.extent(), rows[1].extent());

  // R and pandas number the lines, under an empty heading or none.
  const Index shift =
      top.count(CellKind::number) == 0 && top.extent() == layout.width - 1 && parse_count(last[0]) ? 1 : 0;
  const bool numbered = options.row_names.value_or(shift == 1 || top[0].empty());
  std::vector<Column> columns;
  for (Index j = 0; j < layout.width; ++j) {
    columns.push_back(
        {j, j == 0 && numbered ? Role::ignored : Role::numbers, std::string(j < shift ? "" : top[j - shift])});
    if (std::ranges::all_of(rows, [&](const Row& row) { return row[j].empty(); })) columns.back().role = Role::blank;
  }
  // Without a header, a number is a column's place, not what its first cell holds.
  for (Column& column : columns) {
    if (parse_count(column.heading)) column.heading.clear();
  }
  try {
    apply_column_options(columns, options);
  } catch (const InvalidInput&) {
    return {};  // The reader of matrices knows its own headings.
  }
  std::vector<Column> used = columns_in_role(columns, Role::numbers);
  if (used.size() < 2) return {};
  put_names_first(used, last);
  layout.ends = {used[0].position, used[1].position};
  layout.has_attributes = used.size() > 2 && last[used[2].position].starts_with('{');
  const auto has_text_end = [&](const Row& row) {
    return row.is(CellKind::text, layout.ends[0]) || row.is(CellKind::text, layout.ends[1]);
  };
  layout.has_text_names = std::any_of(rows.begin() + 1, rows.end(), has_text_end);
  const bool names_ends = are_end_headings(used[0].heading, used[1].heading);
  const bool has_header =
      options.header.value_or(names_ends || shift == 1 || (numbered && top[0].empty()) ||
                              (top.count(CellKind::number) == 0 && !layout.has_text_names) ||
                              (!layout.has_attributes && has_word_over_number(top, last, std::span(used).subspan(2))));
  layout.first_line = has_header ? top.line + 1 : top.line;
  if (!names_ends && !looks_like_pairs(rows, layout, std::ssize(used))) return {};
  layout.value = layout.has_attributes ? used[2].position : find_value(std::span(used).subspan(2), last, has_header);
  layout.may_start_with_header = !options.header && !has_header && !layout.value && layout.has_text_names;
  return layout;
}

}  // namespace eigenweave::io
