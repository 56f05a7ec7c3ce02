#include "io/table/layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"
#include "io/table/comments.hpp"

namespace eigenweave::io {
namespace {

// The commonest number of cells among rows with numbers, and each column's role by the majority of its cells there.
std::vector<Column> find_columns(std::span<const Row> rows) {
  std::map<Index, Index> votes;
  Index width = 0;
  for (const Row& row : rows) {
    if (row.count(CellKind::number) == 0) continue;
    if (std::pair(++votes[row.size()], row.size()) > std::pair(votes[width], width)) width = row.size();
  }
  std::vector<std::map<CellKind, Index>> tally(width);
  for (const Row& row : rows) {
    if (row.size() != width || row.count(CellKind::number) == 0) continue;
    for (Index j = 0; j < width; ++j) ++tally[j][row.kinds[j]];
  }
  std::vector<Column> columns;
  for (auto& cells : tally) {
    const Role role = cells[CellKind::text] > cells[CellKind::number] ? Role::text : Role::numbers;
    columns.push_back({std::ssize(columns), cells[CellKind::text] + cells[CellKind::number] == 0 ? Role::blank : role});
  }
  return columns;
}

bool counts_up(std::span<const double> numbers) {
  const auto breaks_count = [](double a, double b) { return b != std::round(a) + 1; };
  return std::adjacent_find(numbers.begin(), numbers.end(), breaks_count) == numbers.end();
}

bool is_monotonic(std::span<const double> numbers) {
  const auto never = [&](auto order) {
    return std::adjacent_find(numbers.begin(), numbers.end(), order) == numbers.end();
  };
  return never(std::less_equal()) || never(std::greater_equal());
}

bool has_even_steps(std::span<const double> numbers) {
  const double step = numbers[1] - numbers[0];
  const auto breaks_step = [&](double a, double b) { return std::abs(b - a - step) >= 1e-6 * std::abs(step); };
  return numbers.size() > 2 && std::adjacent_find(numbers.begin(), numbers.end(), breaks_step) == numbers.end();
}

class HeaderSearch {
 public:
  HeaderSearch(std::span<const Row> rows, std::span<const Column> columns, const Dialect& dialect)
      : rows_(rows), width_(std::ssize(columns)), dialect_(dialect) {
    for (const Column& column : columns) {
      if (column.role == Role::numbers) numeric_.push_back(column.position);
      if (column.role != Role::blank) used_.push_back(column.position);
    }
  }

  /// The row that plainly names the columns, if any; rows above it are titles.
  const Row* find() const {
    const Row* first = first_after_titles();
    const Row* best = nullptr;
    for (const Row& row : rows_) {
      if (is_sample(row)) break;
      if (is_wordy(row) && (best == nullptr || row.filled() > best->filled())) best = &row;
    }
    if (best != nullptr) return best;
    return is_unnamed_index(*first) || is_short_by_row_names(*first) ? first : nullptr;
  }

  bool is_in_doubt() const { return looks_like_numbered_headings(*first_after_titles()); }

  const Row* first_after_titles() const {
    return &*std::find_if_not(rows_.begin(), rows_.end() - 1, [&](const Row& row) { return is_title(row); });
  }

  /// Words over most columns of numbers.
  bool is_wordy(const Row& row) const {
    if (row.size() < used_.back() || (row.size() > width_ && row.filled() > width_) || is_title(row)) return false;
    return 2 * count(row, CellKind::text) > std::ssize(numeric_);
  }

  /// R leaves out the heading of the row names, so that the header is one cell short.
  Index shift(const Row& header) const { return static_cast<Index>(header.size() == used_.back()); }

 private:
  Index count(const Row& row, CellKind kind) const {
    return std::count_if(numeric_.begin(), numeric_.end(), [&](Index j) {
      const Index at = j - shift(row);
      return at >= 0 && at < row.size() && row.kinds[at] == kind;
    });
  }

  bool is_sample(const Row& row) const {
    return row.size() > used_.back() && row.filled() <= width_ && count(row, CellKind::number) == std::ssize(numeric_);
  }

  bool is_title(const Row& row) const {
    if (row.count(CellKind::text) == 0 || row.count(CellKind::text) < row.count(CellKind::number)) return false;
    if (row.size() < used_.back() || row.filled() > width_) return true;
    return used_.size() > 1 && row.filled() == 1 && !row.cells[used_.front()].text.empty() && row.size() != 1;
  }

  // Empty unless the row has a number at every position.
  std::vector<double> numbers_at(const Row& row, std::span<const Index> positions) const {
    std::vector<double> numbers;
    for (const Index position : positions) {
      if (position >= row.size() || row.kinds[position] != CellKind::number) return {};
      numbers.push_back(*dialect_.number(row.cells[position]));
    }
    return numbers;
  }

  // An empty corner, then 0, 1, 2... as pandas writes or 1, 2, 3... as R does, or numbers over a column of names.
  bool is_unnamed_index(const Row& row) const {
    if (row.size() <= used_.back() || !row.cells[used_.front()].text.empty()) return false;
    const std::vector<double> headings = numbers_at(row, std::span(used_).subspan(1));
    if (used_.front() != numeric_.front() || row.cells[used_.front()].quoted) return true;
    return !headings.empty() && counts_up(headings) && (headings[0] == 0 || (headings[0] == 1 && headings.size() > 2));
  }

  bool is_short_by_row_names(const Row& row) const {
    return shift(row) == 1 && used_.front() != numeric_.front() && row.count(CellKind::number) == row.size();
  }

  // Such as 0, 1, 2, years or wavelengths, above a row that is not like them.
  bool looks_like_numbered_headings(const Row& row) const {
    if (&row == &rows_.back() || numeric_.size() < 2) return false;
    const std::vector<double> top = numbers_at(row, numeric_);
    const std::vector<double> next = numbers_at((&row)[1], numeric_);
    if (top.empty() || next.empty()) return false;
    const bool starts_distances = top[0] == 0 && next[1] == 0 && top[1] == next[0];
    if (starts_distances) return false;
    const bool years = top[0] > 1500 && top[0] < 2200;
    if (counts_up(top) && !counts_up(next) && (top[0] == 0 || years || top.size() > 4)) return true;
    const bool names_rows = used_.front() != numeric_.front();
    if (has_even_steps(top) && !has_even_steps(next) && (years || names_rows || top.size() > 4)) return true;
    return top.size() >= 10 && is_monotonic(top) && !is_monotonic(next);
  }

  std::span<const Row> rows_;
  Index width_;
  Dialect dialect_;
  std::vector<Index> numeric_;
  std::vector<Index> used_;
};

}  // namespace

Layout find_layout(std::span<const Record> sample, const Dialect& dialect, const TableOptions& options) {
  if (sample.empty()) refuse("is empty");
  std::vector<Row> rows;
  for (const Record& record : without_comments(sample)) rows.emplace_back(record, dialect);
  Layout layout{find_columns(rows)};
  const auto has_numbers = [](const Column& column) { return column.role == Role::numbers; };
  if (std::none_of(layout.columns.begin(), layout.columns.end(), has_numbers)) {
    refuse("has no rows of numbers; line ", rows.back().line, " is ", shown(without_comments(sample).back().text),
           rows.size() > 1 ? ". For a list of edges give --precomputed affinity" : "");
  }
  const HeaderSearch search(rows, layout.columns, dialect);
  const Row* first = search.first_after_titles();
  const Row* header = options.header != false ? search.find() : nullptr;
  std::optional<Row> hashed;
  if (header == nullptr && options.header != false) {
    // Between spaces, any remark of the right length passes for a header, so it settles no doubt.
    const bool doubtful = search.is_in_doubt();
    if (!doubtful || dialect.separator != ' ')
      hashed = header_behind_hash(sample, dialect, layout.columns, options.header.has_value());
    if (!hashed && doubtful && !options.header) {
      refuse("line ", first->line,
             " has its numbers in order, so it could be a header or a sample; give --header yes or no");
    }
    if (!hashed && options.header) header = first;
  }
  const Row* top = header != nullptr ? header : first;
  layout.title_lines = top - rows.data();
  layout.first_line = layout.title_lines > 0 ? top->line : 1;
  const std::span<const Row> body = std::span(rows).subspan(layout.title_lines + static_cast<Index>(header != nullptr));
  if (hashed) header = &*hashed;
  if (header != nullptr) {
    layout.header_line = header->line;
    layout.first_line = std::max(layout.first_line, header->line + 1);
    const Index shift = search.shift(*header);
    for (Index j = shift; j < std::min(std::ssize(layout.columns), header->size() + shift); ++j) {
      layout.columns[j].heading = header->cells[j - shift].unescaped();
    }
  }
  assign_roles(layout.columns, body, header != nullptr, options);
  return layout;
}

}  // namespace eigenweave::io
