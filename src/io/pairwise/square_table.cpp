#include <cmath>

#include "io/pairwise/pairwise.hpp"
#include "io/raw_array.hpp"
#include "io/strings.hpp"
#include "io/table/table.hpp"

// Being square settles what a table of features leaves open: whether numbers at its edges are names.

namespace eigenweave::io {
namespace {

bool holds_values(const Row& row) {
  const Index values = row.filled() - row.count(CellKind::text);
  return values > 0 && values >= row.count(CellKind::text) - static_cast<Index>(row.is(CellKind::text, 0));
}

// Not a header or a row whose first name starts with '#'.
bool is_remark(const Record& record, const Dialect& dialect) {
  if (!record.starts_like_comment()) return false;
  return record.text.starts_with("# ") || record.text.starts_with("##") ||
         cells_of(record, dialect.separator).size() < 2;
}

// The records of a table, as a header and the rows below it.
class Frame {
 public:
  Frame(std::vector<Record> records, const Dialect& dialect, std::optional<bool> has_header)
      : records_(std::move(records)), dialect_(dialect) {
    const auto remarks_end = std::ranges::find_if_not(records_, [&](const Record& r) { return is_remark(r, dialect); });
    const std::optional<Record> remark =
        remarks_end != records_.begin() ? std::optional(remarks_end[-1].uncommented()) : std::nullopt;
    std::erase_if(records_, [&](const Record& record) { return is_remark(record, dialect); });
    remove_margin();
    while (top_ < std::ssize(records_) && !holds_values(row(0))) ++top_;
    if (rows() == 0) refuse(records_.empty() ? "is empty" : "has no rows of numbers");
    if (has_header != false) find_header(has_header.has_value());
    if (!header_ && has_header != false && remark && Row(*remark, dialect).extent() == width())
      header_.emplace(*remark, dialect);
    if (starts_with_a_bare_name()) --top_;
    if (starts_with_units()) ++top_;
  }

  std::span<const Record> body() const { return std::span(records_).subspan(top_); }
  const std::optional<Row>& header() const { return header_; }

  std::vector<Column> columns(std::optional<bool> has_names) const {
    const Row first = row(0);
    const Row last = row(rows() - 1);
    const bool named = has_names.value_or(names_rows());
    // R leaves out the heading of the row names.
    const Index shift =
        named && header_ && (header_->extent() < width() || (!first[0].empty() && (*header_)[0] == first[0])) ? 1 : 0;
    std::vector<Column> columns;
    const Index count = std::max(width(), header_ ? header_->extent() + shift : 0);
    for (Index j = 0; j < count; ++j) {
      Role role = first.is(CellKind::text, j) && last.is(CellKind::text, j) ? Role::text : Role::numbers;
      if (named ? j == 0 : role == Role::text && !has_names && is_heading(last[j])) role = Role::row_names;
      const bool headed = header_ && j >= shift && j - shift < header_->size();
      columns.push_back({j, role, headed ? header_->cells[j - shift].unescaped() : ""});
    }
    return columns;
  }

 private:
  Index rows() const { return std::ssize(records_) - top_; }
  Row row(Index i) const { return {records_[top_ + i], dialect_}; }

  // The longest row of a triangle is at one of its ends.
  Index width() const { return std::max(row(0).extent(), row(rows() - 1).extent()); }

  bool is_heading(std::string_view name) const {
    return header_ && std::ranges::find(header_->cells, name, &Cell::text) != header_->cells.end();
  }

  void remove_margin() {
    const auto is_indented = [&](const Record& record) { return record.text.starts_with(dialect_.separator); };
    while (!records_.empty() && std::ranges::all_of(records_, is_indented)) {
      for (Record& record : records_) record.text.remove_prefix(1);
    }
  }

  void find_header(bool is_certain) {
    for (Index above = 1; above <= std::min<Index>(top_, 2); ++above) {
      const Row words = row(-above);
      const bool spans_table = words.filled() >= std::max<Index>(width() - 1, 2) && words.extent() <= width() + 2;
      if (spans_table || (words[0].empty() && words.extent() == width())) return void(header_ = words);
    }
    if (rows() > 1 && (is_certain || starts_with_numeric_names())) {
      header_ = row(0);
      ++top_;
    }
  }

  bool starts_with_numeric_names() const {
    if (rows() < 3) return false;
    const Row first = row(0);
    const Row last = row(rows() - 1);
    const bool has_corner = first[0].empty() || first.is(CellKind::text, 0);
    if (has_corner) return first.extent() == rows() && last.size() >= rows() && !row(1)[0].empty();
    if (first.filled() == rows() && first.extent() == rows()) return heads_triangle_without_diagonal();
    return first.filled() == rows() - 1 && first.extent() == rows() - 1 && last.extent() >= rows() - 1;
  }

  // Such a triangle has an empty row, which is no record. Only fractions tell its upper form from a larger triangle.
  bool heads_triangle_without_diagonal() const {
    const Row second = row(1);
    const Row last = row(rows() - 1);
    if (row(0).has_fractions()) return false;
    if (second.extent() == 1) return last.filled() == rows() - 1;
    return second[0].empty() && last.filled() == 1 && last.has_fractions() && second.has_fractions();
  }

  // The first row of a lower triangle without its diagonal is like a title.
  bool starts_with_a_bare_name() const {
    if (top_ == 0 || row(-1).extent() != 1) return false;
    if (header_) return header_->line < row(-1).line;
    const Row next = row(0);
    const double value = next.extent() == 2 ? dialect_.number(next.cells[1]).value_or(0) : 0;
    return next.is(CellKind::text, 0) && value != 0 && value != 1 && width() > 2;
  }

  // No name and no numbers, above rows that have both.
  bool starts_with_units() const {
    return row(0)[0].empty() && row(0).count(CellKind::number) == 0 && row(rows() - 1).is(CellKind::text, 0);
  }

  bool names_rows() const {
    const Row last = row(rows() - 1);
    if (last.is(CellKind::text, 0) || (last.size() > 1 && last.cells[0].quoted && !last.cells[1].quoted)) return true;
    const Index numbers = width() - last.count(CellKind::text);
    if (header_ && ((*header_)[0].empty() || is_id_heading((*header_)[0]) || header_->extent() < numbers)) return true;
    return numbers == rows() + 1 && parse_count(last[0]);
  }

  std::vector<Record> records_;
  Dialect dialect_;
  Index top_ = 0;
  std::optional<Row> header_;
};

// What is missing or absent becomes NaN, and so does a typo if it may be dropped.
void parse_row(const Record& record, std::span<const Cell> cells, std::span<const Column> numeric,
               const Dialect& dialect, bool drop_incomplete, std::span<double> out) {
  for (std::size_t j = 0; j < numeric.size(); ++j) {
    const Cell cell = numeric[j].position < std::ssize(cells) ? cells[numeric[j].position] : Cell();
    out[j] = cell.text.empty() ? NAN : dialect.number(cell).value_or(NAN);
    if (!std::isnan(out[j]) || cell.text.empty() || drop_incomplete || dialect.kind_of(cell) != CellKind::text)
      continue;
    refuse("line ", record.line, ", ", numeric[j].describe(), " is not a number: ", shown(cell.text), "; mend it");
  }
}

}  // namespace

Dataset read_square_table(std::string_view content, const ReadOptions& options, const Job& job) {
  const TableOptions& table = options.table;
  const Dialect dialect = find_dialect(content, table);
  const Frame frame(split_records(content, dialect.separator, table.skip_lines), dialect, table.header);
  std::vector<Column> columns = frame.columns(table.row_names);
  apply_column_options(columns, table);
  const std::vector<Column> numeric = columns_in_role(columns, Role::numbers);
  const std::span<const Record> body = frame.body();
  check_size(static_cast<double>(body.size()), static_cast<double>(numeric.size()));
  job.require_memory(static_cast<double>(body.size() * numeric.size()) * sizeof(double), "the table",
                     "use fewer samples");
  Array<double> given(std::ssize(body), std::ssize(numeric));
  job.tracked_for(given.rows(), grain_for(16 * given.cols()), [&](Range range) {
    std::vector<Cell> cells;
    for (Index i = range.begin; i < range.end; ++i) {
      split_cells(body[i], dialect.separator, cells);
      while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
      if (cells.size() > columns.size()) {
        refuse("line ", body[i].line, " has ", cells.size(), " cells where the table has ", columns.size(),
               ", read as a ", dialect.describe(), "; mend it, or quote any text that holds the separator");
      }
      parse_row(body[i], cells, numeric, dialect, table.drop_incomplete, given.row(i));
    }
  });
  Dataset samples{.format = dialect.describe(), .kind = options.precomputed};
  if (frame.header()) {
    for (const Column& column : numeric) samples.column_names.push_back(column.heading);
    samples.format += text(", a header on line ", frame.header()->line);
  }
  add_texts(samples, body, columns, dialect.separator, job);
  fill_square(arranged_square(std::move(given), samples, job), true, samples, options, job);
  return samples;
}

}  // namespace eigenweave::io
