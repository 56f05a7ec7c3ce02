#include <cmath>
#include <iterator>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"
#include "io/table/table.hpp"

// Tables that can be read, but may not be what they seem.

namespace eigenweave::io {
namespace {

bool last_row_sums_the_others(ConstView numbers) {
  const Index last = numbers.rows - 1;
  for (Index j = 0; j < numbers.cols; ++j) {
    double sum = 0;
    for (Index i = 0; i < last; ++i) sum += numbers(i, j);
    if (std::abs(sum - numbers(last, j)) > 1e-6 * std::abs(sum)) return false;
  }
  return last > 1;
}

void note_counting_column(Dataset& table, const Column& first) {
  const ConstView numbers = table.data.dense<double>()->view;
  bool counts_rows = numbers.rows > 4 && numbers.cols > 1;
  for (Index i = 1; counts_rows && i < numbers.rows; ++i) counts_rows = numbers(i, 0) == numbers(i - 1, 0) + 1;
  if (!counts_rows) return;
  table.notes.push_back(text(first.describe(), " counts the rows, and is used as data; if it only names them, give ",
                             first.position == 0 ? "--row-names yes" : "--ignore-columns " + shown(first.key())));
}

// Whole numbers of which both columns share many, yet never twice the same pair nor one beside itself, as points on a
// grid would have.
bool pairs_look_like_edges(ConstView numbers) {
  constexpr Index least_rows = 8;
  if (numbers.rows < least_rows || numbers.cols < 2) return false;
  std::vector<std::array<double, 2>> pairs;
  for (Index i = 0; i < numbers.rows; ++i) {
    const auto is_id = [](double end) { return end >= 0 && end == std::trunc(end); };
    if (!is_id(numbers(i, 0)) || !is_id(numbers(i, 1)) || numbers(i, 0) == numbers(i, 1)) return false;
    pairs.push_back({numbers(i, 0), numbers(i, 1)});
  }
  std::ranges::sort(pairs);
  if (std::ranges::adjacent_find(pairs) != pairs.end()) return false;
  std::array<std::vector<double>, 2> ends;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& pair : pairs) ends[side].push_back(pair[side]);
    std::ranges::sort(ends[side]);
    ends[side].erase(std::unique(ends[side].begin(), ends[side].end()), ends[side].end());
  }
  std::vector<double> shared;
  std::ranges::set_intersection(ends[0], ends[1], std::back_inserter(shared));
  return 2 * shared.size() > std::min(ends[0].size(), ends[1].size());
}

bool looks_like_edges(ConstView numbers, std::span<const Column> columns) {
  if (columns.size() != 2 && columns.size() != 3) return false;
  if (are_end_headings(columns[0].heading, columns[1].heading)) return true;
  if (columns.size() == 3 && columns[0].role == Role::groups && columns[1].role == Role::text) return true;
  return columns[1].heading.empty() && numbers.cols == std::ssize(columns) && pairs_look_like_edges(numbers);
}

bool looks_like_distances(const Dataset& table, ConstView numbers) {
  if (numbers.rows < 3 || table.row_names != table.column_names) return false;
  for (Index i = 0; i < numbers.rows; ++i) {
    if (numbers(i, i) != 0 || numbers(i, 0) != numbers(0, i)) return false;
  }
  return true;
}

}  // namespace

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

void add_doubts(Dataset& table, std::span<const Column> columns) {
  const ConstView numbers = table.data.dense<double>()->view;
  if (looks_like_edges(numbers, columns)) table.resembles = InputKind::affinities;
  if (looks_like_distances(table, numbers)) table.resembles = InputKind::distances;
  if (!table.resembles) note_counting_column(table, columns_in_role(columns, Role::numbers).front());
}

}  // namespace eigenweave::io
