#include "io/table/columns.hpp"

#include <cmath>
#include <iterator>
#include <map>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

Column& column_called(std::vector<Column>& columns, const std::string& key) {
  std::vector<std::string> known;
  for (Column& column : columns) {
    if (column.heading == key) return column;
    known.push_back(column.key());
  }
  const Index number = parse_count(key).value_or(0);
  if (number < 1 || number > std::ssize(columns)) refuse("has no column ", shown(key), "; it has ", listed(known));
  return columns[number - 1];
}

// Whether most rows share their value with another. Names may repeat too, as genes' do, but seldom.
bool repeats(const Column& column, std::span<const Row> rows) {
  std::map<std::string_view, Index> times;
  for (const Row& row : rows) ++times[row[column.position]];
  const auto single = std::ranges::count_if(times, [](const auto& value) { return value.second == 1; });
  return 2 * single < std::ssize(rows);
}

// An "ID" with fractions is a measurement, such as an inner diameter. Some words name the rows only at the front.
bool holds_ids(const Column& column, std::span<const Row> rows, bool is_first) {
  const bool numbers_rows = is_first && is_among(plain_word(column.heading), {"index", "sample", "subject", "name"});
  if (!numbers_rows && !is_id_heading(column.heading)) return false;
  return std::ranges::none_of(rows, [&](const Row& row) {
    const double number = parse_plain_number(row[column.position]).value_or(0.5);
    return row.is(CellKind::number, column.position) && number != std::trunc(number);
  });
}

void find_row_names(std::vector<Column>& columns, Column& first, std::span<const Row> rows, bool has_header) {
  if (first.role == Role::text) first.role = repeats(first, rows) ? Role::groups : Role::row_names;
  if (has_header && first.heading.empty()) first.role = Role::row_names;
  if (columns.size() > 1 && are_end_headings(columns[0].heading, columns[1].heading)) return;
  bool named = first.role == Role::row_names;
  for (Column& column : columns) {
    const bool open = column.role == Role::numbers || (column.role == Role::text && !named);
    if (!open || !holds_ids(column, rows, &column == &first)) continue;
    column.role = named || repeats(column, rows) ? Role::groups : Role::row_names;
    named = named || column.role == Role::row_names;
  }
}

}  // namespace

std::string Column::describe() const { return "column " + (heading.empty() ? key() : shown(heading)); }

std::string Column::key() const { return heading.empty() ? std::to_string(position + 1) : heading; }

std::vector<Column> columns_in_role(std::span<const Column> columns, Role role) {
  std::vector<Column> found;
  std::ranges::copy_if(columns, std::back_inserter(found), [&](const Column& column) { return column.role == role; });
  return found;
}

bool is_id_heading(std::string_view heading) {
  const std::string word = plain_word(heading);
  if (is_among(word, {"id", "rowname", "rownames", "unnamed0", "sampleid", "subjectid", "otuid", "iid", "fid"})) {
    return true;
  }
  if (heading.size() < 3 || !lower_case(heading).ends_with("id")) return false;
  // The last word, as in "cell id" and "CellId", but not in "lipid" or "ACID".
  const char before = heading[heading.size() - 3];
  const bool starts_hump = heading[heading.size() - 2] == 'I' && before >= 'a' && before <= 'z';
  return starts_hump || std::string_view(" _-.").find(before) != std::string_view::npos;
}

bool are_end_headings(std::string_view first, std::string_view second) {
  constexpr auto pairs = std::to_array<std::array<std::string_view, 2>>({{"source", "target"},
                                                                         {"from", "to"},
                                                                         {"src", "dst"},
                                                                         {"node1", "node2"},
                                                                         {"vertex1", "vertex2"},
                                                                         {"id1", "id2"}});
  const std::string one = plain_word(first);
  const std::string other = plain_word(second);
  return std::ranges::any_of(pairs, [&](const auto& pair) {
    return one.starts_with(pair[0]) && other == text(pair[1], one.substr(pair[0].size()));
  });
}

void assign_roles(std::vector<Column>& columns, std::span<const Row> rows, bool has_header,
                  const TableOptions& options) {
  Column& first = *std::ranges::find_if(columns, [](const Column& column) { return column.role != Role::blank; });
  if (!options.row_names) find_row_names(columns, first, rows, has_header);
  if (options.row_names == true) first.role = Role::row_names;
  // Our own output has this heading, and its labels may be numbers.
  const auto labels = std::ranges::find_if(columns, [](const Column& column) {
    return lower_case(column.heading) == "label" && (column.role == Role::numbers || column.role == Role::text);
  });
  if (labels != columns.end()) labels->role = Role::groups;
  apply_column_options(columns, options);
}

void apply_column_options(std::vector<Column>& columns, const TableOptions& options) {
  for (const std::string& key : options.ignore_columns) column_called(columns, key).role = Role::ignored;
  if (!options.label_column.empty()) column_called(columns, options.label_column).role = Role::labels;
}

}  // namespace eigenweave::io
