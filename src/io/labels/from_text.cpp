#include <unordered_set>

#include "io/labels/label_list.hpp"
#include "io/strings.hpp"
#include "io/table/dialect.hpp"

namespace eigenweave::io {
namespace {

using Texts = std::vector<std::string>;

// QIIME writes its header behind a '#'.
Texts headings_of(const Record& record, char separator) {
  Texts headings;
  for (const Cell& cell : cells_of(record.uncommented(), separator)) headings.push_back(cell.unescaped());
  return headings;
}

struct Header {
  char separator;
  Index line;
  Texts headings;
};

// The first line that has the column's heading, so that titles above it do no harm. Otherwise the table's first.
Header find_header(std::string_view content, const std::string& column) {
  const char likely = separator_of_words(content, 0);
  for (const char separator : {likely, '\t', ';', ','}) {
    for (const Record& record : sample_records(content, separator, 0)) {
      const Texts headings = headings_of(record, separator);
      if (std::ranges::find(headings, column) != headings.end() && !parse_count(column)) {
        return {separator, record.line, headings};
      }
    }
  }
  for (const Record& record : sample_records(content, likely, 0)) {
    if (!record.text.starts_with("# ")) return {likely, record.line, headings_of(record, likely)};
  }
  refuse("is empty");
}

// The first column that holds every sample's name. Failing that the first of all, if it looks like names, so that
// those it lacks are refused. Otherwise the rows go by their order.
Texts names_among(const std::vector<Texts>& columns, Index labels, std::span<const std::string> sample_names) {
  for (Index j = 0; j < std::ssize(columns); ++j) {
    const std::unordered_set<std::string_view> held(columns[j].begin(), columns[j].end());
    const auto is_held = [&](const std::string& name) { return held.contains(name); };
    if (std::ranges::all_of(sample_names, is_held)) return columns[j];
  }
  const std::unordered_set<std::string_view> first(columns[0].begin(), columns[0].end());
  const bool names_some = std::ranges::any_of(sample_names, [&](const auto& name) { return first.contains(name); });
  return labels != 0 && (names_some || first.size() == columns[0].size()) ? columns[0] : Texts();
}

}  // namespace

void refuse_column(const std::string& column, const Texts& known) {
  if (column.empty()) refuse("has several columns; choose one with --label-column: ", listed(known));
  refuse("has no column ", shown(column), "; it has ", known.empty() ? "none" : listed(known));
}

LabelList labels_from_lines(std::string_view content) {
  content = plain_text(content);
  for (const char separator : {'\t', ';', ',', no_separator}) {
    LabelList list{.labels = {}, .may_have_header = true};
    std::vector<Record> records = split_records(content, separator);
    std::erase_if(records, [](const Record& record) { return record.text.starts_with("# "); });
    for (const Record& record : records) {
      const std::vector<Cell> cells = cells_of(record, separator);
      if (separator != no_separator && cells.size() < 2) break;
      if (cells.size() > 2) refuse_column("", headings_of(records.front(), separator));
      if (cells.back().text.empty()) {
        refuse("line ", record.line, " is ", shown(record.text),
               "; give a label, or a row's name and a label, on each line");
      }
      list.labels.push_back(cells.back().unescaped());
      if (cells.size() == 2) list.row_names.push_back(cells.front().unescaped());
    }
    if (list.labels.size() == records.size()) return list;
  }
  return {};
}

LabelList labels_from_table(std::string_view content, const std::string& column,
                            std::span<const std::string> sample_names) {
  content = plain_text(content);
  Header header = find_header(content, column);
  Texts& headings = header.headings;
  std::vector<Record> records = split_records(content, header.separator);
  const std::unordered_set<std::string_view> known(sample_names.begin(), sample_names.end());
  std::erase_if(records, [&](const Record& record) {
    if (record.line <= header.line) return true;
    return record.starts_like_comment() && !known.contains(cells_of(record, header.separator).front().text);
  });
  if (records.empty()) refuse("has no rows below its header");
  // R leaves out the heading of the row names.
  const auto is_longer = [&](const Record& record) {
    const std::vector<Cell> cells = cells_of(record, header.separator);
    return cells.size() == headings.size() + 1 && !cells.back().text.empty();
  };
  if (is_longer(records.front()) && is_longer(records.back())) headings.insert(headings.begin(), "");
  const auto named = std::ranges::find(headings, column);
  const Index position = named != headings.end() ? named - headings.begin() : parse_count(column).value_or(0) - 1;
  if (position < 0 || position >= std::ssize(headings)) refuse_column(column, headings);

  // Names are looked for among the first few columns only, since the table may be wide.
  std::vector<Texts> leading(sample_names.empty() ? 0 : std::min<std::size_t>(headings.size(), 8));
  LabelList list;
  std::vector<Cell> cells;
  for (const Record& record : records) {
    split_cells(record, header.separator, cells);
    if (cells.size() > headings.size() && !cells[headings.size()].text.empty()) {
      refuse("line ", record.line, " has more cells than the header; quote any text that holds the separator");
    }
    cells.resize(headings.size());
    list.labels.emplace_back(cells[position].text.empty() ? std::string(no_label) : cells[position].unescaped());
    for (std::size_t j = 0; j < leading.size(); ++j) leading[j].push_back(cells[j].unescaped());
  }
  if (!leading.empty()) list.row_names = names_among(leading, position, sample_names);
  return list;
}

}  // namespace eigenweave::io
