#include "io/raw_array.hpp"
#include "io/strings.hpp"
#include "io/table/comments.hpp"
#include "io/table/table.hpp"

namespace eigenweave::io {
namespace {

struct Fault {
  std::string message;
  bool is_incomplete = true;  // Dropping the row mends it.
};

// Turns records into rows of numbers.
class RowParser {
 public:
  RowParser(const Dialect& dialect, std::span<const Column> columns) : dialect_(dialect), columns_(columns) {}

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

}  // namespace

Dataset read_records(std::vector<Record> records, const Dialect& dialect, std::span<const Column> columns,
                     bool drop_incomplete, const Job& job) {
  Dataset table{.format = dialect.describe()};
  for (const Column& column : columns_in_role(columns, Role::numbers)) table.column_names.push_back(column.heading);
  check_size(static_cast<double>(records.size()), static_cast<double>(table.column_names.size()));
  parse_rows(table, records, RowParser(dialect, columns), drop_incomplete, job);
  leave_out_totals(table, records);
  add_texts(table, records, columns, dialect.separator, job);
  add_doubts(table, columns);
  return table;
}

Dataset read_table(std::string_view content, const TableOptions& options, const Job& job) {
  const Dialect dialect = find_dialect(content, options);
  const Layout layout = find_layout(sample_records(content, dialect.separator, options.skip_lines), dialect, options);
  std::vector<Record> records = split_records(content, dialect.separator, options.skip_lines);
  const auto comments = std::erase_if(records, [&](const Record& record) {
    return record.line != layout.header_line && is_comment(record, dialect, layout.columns);
  });
  std::erase_if(records, [&](const Record& record) { return record.line < layout.first_line; });

  Dataset table = read_records(std::move(records), dialect, layout.columns, options.drop_incomplete, job);
  if (layout.header_line == 0) table.column_names.clear();
  table.format += layout.header_line > 0 ? text(", a header on line ", layout.header_line) : ", no header";
  if (!table.row_names.empty()) table.format += ", row names";
  if (layout.title_lines > 0) table.format += ", " + counted(layout.title_lines, "title line");
  if (comments > 0) table.format += ", " + counted(static_cast<Index>(comments), "comment line");
  return table;
}

}  // namespace eigenweave::io
