#include <cmath>

#include <eigenweave/core/error.hpp>

#include "io/pairwise/pairwise.hpp"
#include "io/table/dialect.hpp"
#include "io/text/lines.hpp"

namespace eigenweave::io {
namespace {

struct NamedRow {
  std::string_view name;
  std::string_view values;  // Over several lines, if the row is wrapped.
  Index line;
  Index count = 0;
};

// Which columns each row gives.
struct Form {
  bool below;
  bool diagonal;
  bool above;

  Index first(Index row) const { return below ? 0 : row + static_cast<Index>(!diagonal); }
  Index end(Index row, Index size) const { return above ? size : row + static_cast<Index>(diagonal); }
};

std::string_view take_value(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
  rest.remove_prefix(word.size());
  return word;
}

bool is_value(std::string_view word) { return Dialect().kind_of({word}) != CellKind::text; }

// Up to a tab, or else the first word and any more that are not numbers.
std::size_t free_name_length(std::string_view line) {
  if (const std::size_t tab = line.find('\t'); tab != std::string_view::npos && tab > 0) return tab;
  std::string_view rest = line;
  take_word(rest);
  for (std::string_view after = rest; !is_value(take_word(after));) rest = after;
  return line.size() - rest.size();
}

// PHYLIP's own names have ten letters, which may hold blanks and digits, and touch the first number.
std::size_t fixed_name_length(std::string_view line) { return std::min<std::size_t>(line.size(), 10); }

std::vector<NamedRow> rows_in(std::span<const Record> lines, Index size, std::size_t (*name_length)(std::string_view)) {
  std::vector<NamedRow> rows;
  for (const Record& line : lines) {
    std::string_view rest = line.text;
    const std::string_view first = take_word(rest);
    const bool goes_on = is_blank(line.text.front()) || (is_value(first) && !parse_count(first));
    if (std::ssize(lines) > size && !rows.empty() && goes_on) {
      rows.back().values = {rows.back().values.data(), line.text.data() + line.text.size()};
      rows.back().count += count_words(line.text);
      continue;
    }
    const std::size_t length = name_length(line.text);
    rows.push_back({trimmed(line.text.substr(0, length)), line.text.substr(length), line.line,
                    count_words(line.text.substr(length))});
  }
  return rows;
}

// A triangle's diagonal must look like one, or a name that ends in a number would pass for it.
bool fits(const Form& form, std::span<const NamedRow> rows) {
  for (Index i = 0; i < std::ssize(rows); ++i) {
    if (rows[i].count != form.end(i, std::ssize(rows)) - form.first(i)) return false;
  }
  if (!form.diagonal || form.below == form.above) return true;
  std::string_view values = form.below ? rows.front().values : rows.back().values;
  const auto corner = parse_plain_number(take_value(values));
  std::string_view other = form.below ? trimmed(rows.back().values) : rows.front().values;
  if (form.below) other.remove_prefix(other.find_last_of(" \t\n") + 1);
  return corner == parse_plain_number(take_value(other));
}

Array<double> square_of(std::span<const NamedRow> rows, const Form& form, bool drop_incomplete, const Job& job) {
  const Index size = std::ssize(rows);
  job.require_memory(static_cast<double>(size * size) * sizeof(double), "the square matrix", "use fewer samples");
  Array<double> square(size, size, NAN);
  job.tracked_for(size, grain_for(16 * size), [&](Range range) {
    for (Index i = range.begin; i < range.end; ++i) {
      std::string_view rest = rows[i].values;
      for (Index j = form.first(i); j < form.end(i, size); ++j) {
        const std::string_view word = take_value(rest);
        square(i, j) = Dialect().number({word}).value_or(NAN);
        if (!std::isnan(square(i, j)) || is_value(word) || drop_incomplete) continue;
        refuse("the row on line ", rows[i].line, " has ", shown(word), " where a number belongs; mend it");
      }
    }
  });
  return square;
}

}  // namespace

// Bare numbers can start with a whole one too: as one column, or as PLINK's lines of one, two, three...
bool is_phylip(std::string_view content) {
  const std::vector<Record> lines = lines_of(content, "", 3);
  if (lines.size() < 3 || parse_count(trimmed(lines[0].text)).value_or(0) < 2) return false;
  std::string_view second = lines[1].text;
  const std::string_view name = take_word(second);
  const Index values = count_words(second);
  if (values == 0 && count_words(lines[2].text) == 1) return false;
  const bool climbs_to_zeros = trimmed(second).find_first_not_of("0.") == std::string_view::npos;
  return !is_value(name) || values != 1 || climbs_to_zeros;
}

Dataset read_phylip(std::string_view content, const ReadOptions& options, const Job& job) {
  const std::vector<Record> lines = lines_of(content);
  const Index size = *parse_count(trimmed(lines.front().text));
  const auto body = std::span(lines).subspan(1);
  constexpr auto forms = std::to_array<Form>(
      {{true, true, true}, {true, false, false}, {true, true, false}, {false, false, true}, {false, true, true}});
  for (const auto name_length : {free_name_length, fixed_name_length}) {
    const std::vector<NamedRow> rows = rows_in(body, size, name_length);
    if (std::ssize(rows) != size) {
      refuse("line 1 promises ", size, " rows, as PHYLIP does, and there are ", rows.size(),
             "; give one whole matrix, or for a table --skip-lines 1");
    }
    const auto* const form = std::ranges::find_if(forms, [&](const Form& each) { return fits(each, rows); });
    if (form == forms.end()) continue;
    Dataset samples{.format = "PHYLIP", .kind = options.precomputed};
    for (const NamedRow& row : rows) samples.row_names.emplace_back(row.name);
    samples.column_names = samples.row_names;
    fill_square(square_of(rows, *form, options.table.drop_incomplete, job), true, samples, options, job);
    return samples;
  }
  const std::vector<NamedRow> rows = rows_in(body, size, free_name_length);
  const Index step = std::clamp<Index>(rows[1].count - rows[0].count, -1, 1);
  auto odd = std::ranges::adjacent_find(rows, [&](const auto& a, const auto& b) { return b.count != a.count + step; });
  odd = odd == rows.end() ? rows.begin() : odd + 1;
  refuse("the row on line ", odd->line, " has a name and ", counted(odd->count, "number"),
         ", which fits no PHYLIP matrix of ", size, " rows; mend it, or for a table give --skip-lines 1");
}

}  // namespace eigenweave::io
