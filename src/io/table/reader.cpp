#include <cmath>
#include <iterator>

#include "io/formats.hpp"
#include "io/strings.hpp"
#include "io/table/layout.hpp"

namespace eigenweave::io {
namespace {

struct Fault {
  std::string message;
  bool is_incomplete = true;  // Dropping the row mends it.
};

// Turns records into rows of numbers.
class RowParser {
 public:
  RowParser(const Dialect& dialect, const Layout& layout) : dialect_(dialect), columns_(layout.columns) {}

  std::optional<Fault> parse(const Record& record, std::span<double> out) {
    split_cells(record, dialect_.separator, cells_);
    while (cells_.size() > columns_.size() && cells_.back().text.empty()) cells_.pop_back();
    if (cells_.size() > columns_.size()) return wrong_length(record);
    auto next = out.begin();
    for (const Column& column : columns_) {
      if (column.position >= std::ssize(cells_)) {
        if (column.role == Role::numbers) return wrong_length(record);
        continue;
      }
      const Cell& cell = cells_[column.position];
      if (column.role != Role::numbers && column.role != Role::text && column.role != Role::blank) continue;
      const auto value = dialect_.number(cell);
      if (value.has_value() != (column.role == Role::numbers)) return wrong_cell(record, column, cell);
      if (value) *next++ = *value;
    }
    return {};
  }

 private:
  Fault wrong_length(const Record& record) const {
    const bool is_short = cells_.size() < columns_.size();
    return {text("line ", record.line, " has ", counted(std::ssize(cells_), "cell"), " where the table has ",
                 columns_.size(), ", read as a ", dialect_.describe(), ": ", shown(record.text),
                 is_short ? "; mend it, or give --drop-incomplete" : "; quote any text that holds the separator"),
            is_short};
  }

  Fault wrong_cell(const Record& record, const Column& column, const Cell& cell) const {
    const std::string place = text("line ", record.line, ", ", column.describe());
    const std::string leave_out = "--ignore-columns " + shown(column.key());
    if (column.role != Role::numbers) {
      return {
          text(place, " has the number ", shown(cell.text), " in a column that is mostly ",
               column.role == Role::text ? "text" : "empty", "; mend it, or give ", leave_out, " or --label-column"),
          false};
    }
    const bool missing = dialect_.kind_of(cell) == CellKind::missing;
    const bool other_decimal = Dialect{.decimal = dialect_.decimal == '.' ? ',' : '.'}.number(cell).has_value();
    return {text(place, missing ? " has a missing or infinite value, " : " is not a number: ", shown(cell.text),
                 "; mend it, or give ", other_decimal ? "--decimal, " : "", "--drop-incomplete or ", leave_out)};
  }

  Dialect dialect_;
  std::span<const Column> columns_;
  std::vector<Cell> cells_;
};

std::vector<Column> columns_in_role(const Layout& layout, Role role) {
  std::vector<Column> found;
  std::copy_if(layout.columns.begin(), layout.columns.end(), std::back_inserter(found),
               [&](const Column& column) { return column.role == role; });
  return found;
}

// A line that starts with '#' is a comment, unless it is a whole row that starts with a name such as "#7" or "#N/A".
bool is_comment(const Record& record, const Dialect& dialect, const Layout& layout) {
  if (!record.starts_like_comment()) return false;
  const std::vector<Cell> cells = cells_of(record, dialect.separator);
  if (cells.size() != layout.columns.size() || record.text.starts_with("# ")) return true;
  const auto is_number = [&](const Cell& cell) { return dialect.number(cell).has_value(); };
  if (dialect.kind_of(cells.front()) == CellKind::missing)
    return record.text.find_first_not_of('#') == std::string_view::npos || record.text.starts_with("## ");
  return layout.columns.front().role == Role::numbers || std::none_of(cells.begin(), cells.end(), is_number);
}

// Fills in the numbers and the dropped rows, and leaves the records that are kept.
void parse_rows(Dataset& table, std::vector<Record>& records, const RowParser& parser, bool drop, const Job& job) {
  const Index rows = std::ssize(records);
  const Index cols = std::ssize(table.column_names);
  job.require_memory(static_cast<double>(rows * cols) * sizeof(double), "the table", "use fewer rows or columns");
  Array<double> numbers(rows, cols);
  std::vector<char> faulty(rows);
  job.tracked_for(rows, grain_for(16 * cols), [&](Range range) {
    RowParser own = parser;
    for (Index i = range.begin; i < range.end; ++i) faulty[i] = own.parse(records[i], numbers.row(i)) ? 1 : 0;
  });
  std::vector<Vertex> kept;
  std::vector<Record> kept_records;
  for (Vertex i = 0; i < rows; ++i) {
    if (faulty[i] == 0) {
      kept.push_back(i);
      kept_records.push_back(records[i]);
      continue;
    }
    const auto fault = RowParser(parser).parse(records[i], numbers.row(i));
    const bool may_be_header = i == 0 && table.column_names.back().empty();
    if (!drop || !fault->is_incomplete)
      refuse(fault->message, may_be_header ? " (if it is a header, --header yes)" : "");
    table.dropped_rows.push_back(i);
  }
  if (kept.empty()) refuse("has no rows that are complete");
  table.data = std::move(numbers);
  if (table.dropped_rows.empty()) return;
  table.notes.push_back(text("dropped ", counted(std::ssize(table.dropped_rows), "incomplete row"),
                             ", the first on line ", records[table.dropped_rows.front()].line));
  table.data = table.data.select(kept, job);
  records = std::move(kept_records);
}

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

void add_texts(Dataset& table, std::span<const Record> records, const Layout& layout, char separator, const Job& job) {
  for (const Column& column : columns_in_role(layout, Role::row_names)) {
    table.row_names = texts_of(column, records, separator, job);
  }
  for (const Column& column : columns_in_role(layout, Role::labels)) {
    const std::vector<std::string> labels = texts_of(column, records, separator, job);
    if (const auto gap = std::find(labels.begin(), labels.end(), ""); gap != labels.end()) {
      refuse("line ", records[gap - labels.begin()].line, ", ", column.describe(), " has no label");
    }
    table.labels = Labels(labels);
  }
  const std::vector<Column> texts = columns_in_role(layout, Role::text);
  if (table.labels.empty() && texts.size() == 1) {
    const std::vector<std::string> labels = texts_of(texts.front(), records, separator, job);
    if (std::find(labels.begin(), labels.end(), "") == labels.end()) table.labels = Labels(labels);
    if (!table.labels.empty())
      return table.notes.push_back(texts.front().describe() + " is text, and gives the labels");
  }
  for (const Column& column : texts) table.notes.push_back(column.describe() + " is text, and is left out");
}

void note_doubtful_columns(Dataset& table, const Layout& layout) {
  for (const Column& column : columns_in_role(layout, Role::blank)) {
    if (!column.heading.empty()) table.notes.push_back(column.describe() + " has no values, and is left out");
  }
  const ConstView numbers = table.data.dense<double>()->view;
  bool counts_rows = numbers.rows > 4 && numbers.cols > 1;
  for (Index i = 1; counts_rows && i < numbers.rows; ++i) counts_rows = numbers(i, 0) == numbers(i - 1, 0) + 1;
  if (!counts_rows) return;
  const Column first = columns_in_role(layout, Role::numbers).front();
  table.notes.push_back(text(first.describe(), " counts the rows, and is used as data; if it only names them, give ",
                             first.position == 0 ? "--row-names yes" : "--ignore-columns " + shown(first.key())));
}

bool last_row_sums_the_others(ConstView numbers) {
  const Index last = numbers.rows - 1;
  for (Index j = 0; j < numbers.cols; ++j) {
    double sum = 0;
    for (Index i = 0; i < last; ++i) sum += numbers(i, j);
    if (std::abs(sum - numbers(last, j)) > 1e-6 * std::abs(sum)) return false;
  }
  return last > 1;
}

// A spreadsheet's row of totals would be a far outlier. It goes if it also says that it is one.
void leave_out_totals(Dataset& table, std::vector<Record>& records) {
  Dense<double> numbers = *table.data.dense<double>();
  if (!last_row_sums_the_others(numbers.view)) return;
  const std::string words = lower_case(records.back().text);
  const bool named = words.find("total") != std::string::npos || words.find("sum") != std::string::npos;
  table.notes.push_back(text("line ", records.back().line, " is the sum of the rows above, and is ",
                             named ? "left out" : "used as a sample; delete it if it holds totals"));
  if (!named) return;
  records.pop_back();
  --numbers.view.rows;
  table.data = numbers;
}

}  // namespace

Dataset read_table(std::string_view content, const TableOptions& options, const Job& job) {
  content = plain_text(content);
  const Dialect dialect = find_dialect(content, options);
  const Layout layout = find_layout(sample_records(content, dialect.separator, options.skip_lines), dialect, options);
  std::vector<Record> records = split_records(content, dialect.separator, options.skip_lines);
  const auto comments =
      std::erase_if(records, [&](const Record& record) { return is_comment(record, dialect, layout); });
  std::erase_if(records, [&](const Record& record) { return record.line < layout.first_line; });

  Dataset table{.format = dialect.describe()};
  for (const Column& column : columns_in_role(layout, Role::numbers)) table.column_names.push_back(column.heading);
  check_size(static_cast<double>(records.size()), static_cast<double>(table.column_names.size()));
  parse_rows(table, records, RowParser(dialect, layout), options.drop_incomplete, job);
  leave_out_totals(table, records);
  add_texts(table, records, layout, dialect.separator, job);
  note_doubtful_columns(table, layout);

  if (layout.header_line == 0) table.column_names.clear();
  table.format += layout.header_line > 0 ? text(", a header on line ", layout.header_line) : ", no header";
  if (!table.row_names.empty()) table.format += ", row names";
  if (layout.title_lines > 0) table.format += ", " + counted(layout.title_lines, "title line");
  if (comments > 0) table.format += ", " + counted(static_cast<Index>(comments), "comment line");
  return table;
}

}  // namespace eigenweave::io
