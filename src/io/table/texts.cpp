#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"
#include "io/table/table.hpp"

namespace eigenweave::io {
namespace {

std::vector<std::string> texts_of(const Column& column, std::span<const Record> records, char separator,
                                  const Job& job) {
  std::vector<std::string> texts(records.size());
  job.parallel_for(std::ssize(records), 1024, [&](Range range) {
    std::vector<Cell> cells;
    for (Index i = range.begin; i < range.end; ++i) {
      split_cells(records[i], separator, cells);
      if (column.position < std::ssize(cells)) texts[i] = cells[column.position].unescaped();
    }
  });
  return texts;
}

bool is_headed_label(const Column& column) {
  return column.role == Role::groups && lower_case(column.heading) == "label";
}

// The column headed "label", or the only one of text, or failing any text the only one of classes.
std::optional<Column> evident_labels(std::span<const Column> columns) {
  if (const auto headed = std::ranges::find_if(columns, is_headed_label); headed != columns.end()) return *headed;
  std::vector<Column> found = columns_in_role(columns, Role::text);
  if (found.empty()) found = columns_in_role(columns, Role::groups);
  std::erase_if(found, [](const Column& column) { return column.holds_numbers; });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

// Empty for a column that is used as it seems to be meant.
std::string fate_of(const Column& column, bool gives_labels) {
  if (is_headed_label(column)) return gives_labels ? "gives the labels" : "holds labels, and is left out";
  if (column.role == Role::blank && !column.heading.empty()) return "has no values, and is left out";
  const bool is_set_aside = column.role == Role::text || column.role == Role::groups;
  if (column.holds_numbers && !column.heading.empty() && (is_set_aside || column.role == Role::row_names)) {
    return text(is_set_aside ? "holds ids, and is left out" : "names the rows", "; --row-names no makes it data");
  }
  if (!is_set_aside) return "";
  return gives_labels ? "is text, and gives the labels" : "is text, and is left out";
}

}  // namespace

void add_texts(Dataset& table, std::span<const Record> records, std::span<const Column> columns, char separator,
               const Job& job) {
  for (const Column& column : columns_in_role(columns, Role::row_names)) {
    table.row_names = texts_of(column, records, separator, job);
  }
  const std::vector<Column> chosen = columns_in_role(columns, Role::labels);
  const std::optional<Column> source = chosen.empty() ? evident_labels(columns) : chosen.front();
  if (source) {
    const std::vector<std::string> labels = texts_of(*source, records, separator, job);
    const auto gap = std::find(labels.begin(), labels.end(), "");
    if (gap == labels.end()) table.labels = Labels(labels);
    if (gap != labels.end() && !chosen.empty()) {
      refuse("line ", records[gap - labels.begin()].line, ", ", source->describe(), " has no label; fill it in");
    }
  }
  for (const Column& column : columns) {
    const std::string fate = fate_of(column, !table.labels.empty() && column.position == source->position);
    if (!fate.empty()) table.notes.push_back(column.describe() + ' ' + fate);
  }
}

}  // namespace eigenweave::io
