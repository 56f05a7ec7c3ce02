#include "io/table/dialect.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <eigenweave/core/error.hpp>

#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

// Removes a mark that groups thousands, if `rest` starts with one that is followed by exactly three digits.
bool take_group_mark(std::string_view& rest, const Dialect& dialect) {
  const std::string_view other_decimal = dialect.decimal == '.' ? "," : ".";
  constexpr std::string_view no_break_space = "\u00a0";
  constexpr std::string_view thin_space = "\u202f";
  for (const std::string_view mark : {no_break_space, thin_space, {"'"}, {"\u2019"}, {" "}, other_decimal}) {
    if (!rest.starts_with(mark) || (mark == other_decimal && !dialect.grouped)) continue;
    const std::string_view after = rest.substr(mark.size());
    if (std::find_if_not(after.begin(), after.end(), is_digit) - after.begin() != 3) return false;
    rest = after;
    return true;
  }
  return false;
}

std::optional<double> parse_local_number(std::string_view rest, const Dialect& dialect) {
  constexpr std::string_view minus_sign = "\u2212";
  std::string plain;
  if (rest.starts_with(minus_sign) || rest.starts_with('-')) {
    rest.remove_prefix(rest.front() == '-' ? 1 : minus_sign.size());
    plain = "-";
  }
  const auto lead = std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin();
  if (lead >= 1 && lead <= 3 && rest.front() != '0') {
    plain += rest.substr(0, lead);
    for (rest.remove_prefix(lead); take_group_mark(rest, dialect); rest.remove_prefix(3)) plain += rest.substr(0, 3);
  }
  for (const char letter : rest) {
    if ((letter == '.' || letter == ',') && letter != dialect.decimal) return {};
    plain.push_back(letter == ',' ? '.' : letter);
  }
  return parse_plain_number(plain);
}

struct Reading {
  std::optional<double> with_point;
  std::optional<double> with_comma;

  explicit Reading(const Cell& cell)
      : with_point(Dialect{.decimal = '.', .grouped = true}.number(cell)),
        with_comma(Dialect{.decimal = ',', .grouped = true}.number(cell)) {}
};

// What one separator makes of the first records.
struct Trial {
  char separator = no_separator;
  std::size_t numeric_bytes = 0;  // Zero unless it splits most records.
  bool leaves_only_numbers = false;

  bool operator<(const Trial& other) const { return numeric_bytes < other.numeric_bytes; }
};

Trial try_separator(std::string_view content, char separator, Index skip_lines) {
  const std::vector<Record> records = without_comments(sample_records(content, separator, skip_lines));
  std::size_t bytes = 0;
  std::size_t split = 0;
  std::size_t wholly_numeric = 0;
  for (const Record& record : records) {
    const std::vector<Cell> cells = cells_of(record, separator);
    if (cells.size() < 2) continue;
    std::size_t numbers = 0;
    for (const Cell& cell : cells) {
      if (!Dialect{.grouped = true}.number(cell) && !Reading(cell).with_comma) continue;
      bytes += cell.text.size() + 1;
      ++numbers;
    }
    ++split;
    wholly_numeric += static_cast<std::size_t>(numbers == cells.size());
  }
  if (bytes == 0 || 2 * split < records.size()) return {};
  return {separator, bytes, 2 * wholly_numeric >= records.size()};
}

// Commas and spaces occur inside numbers and names, so the others win a tie.
char find_separator(std::string_view content, Index skip_lines) {
  const auto trial = [&](char separator) { return try_separator(content, separator, skip_lines); };
  const Trial plain = std::max({trial('\t'), trial(';'), trial('|')});
  const Trial spaces = trial(' ');
  const Trial commas = trial(',');
  if (plain.separator == no_separator) return std::max(commas, spaces).separator;
  if (plain < commas) return ',';
  const bool tabs_mixed_with_spaces = plain.separator == '\t' && spaces.leaves_only_numbers && plain < spaces;
  return tabs_mixed_with_spaces ? ' ' : plain.separator;
}

void find_decimal(Dialect& dialect, std::span<const Record> records) {
  Index points = 0;
  Index commas = 0;
  std::string doubt;
  for (const Record& record : records) {
    for (const Cell& cell : cells_of(record, dialect.separator)) {
      const auto [with_point, with_comma] = Reading(cell);
      points += static_cast<Index>(with_point && !with_comma);
      commas += static_cast<Index>(with_comma && !with_point);
      // 1.234 is in doubt only between semicolons, which come from where a point groups thousands.
      const bool doubtful = dialect.separator == ';' || cell.text.find(',') != std::string_view::npos;
      if (with_point && with_comma && with_point != with_comma && doubtful && doubt.empty()) {
        doubt = text("line ", record.line, " has ", shown(cell.text), ", which is ", *with_point,
                     " with --decimal point and ", *with_comma, " with --decimal comma; give one of them");
      }
    }
  }
  dialect.decimal = commas > points ? ',' : '.';
  dialect.grouped = points + commas > 0;
  if (!dialect.grouped && !doubt.empty()) refuse(doubt);
}

}  // namespace

std::optional<double> Dialect::number(const Cell& cell) const {
  const std::string_view digits = trimmed(cell.text);
  std::optional<double> value = decimal == '.' ? parse_plain_number(digits) : std::nullopt;
  if (!value) value = parse_local_number(digits, *this);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

CellKind Dialect::kind_of(const Cell& cell) const {
  if (number(cell)) return CellKind::number;
  constexpr std::array missing = {"",  "na", "n/a", "nan", "-nan", "null", "none", "<na>",
                                  "?", ".",  "-",   "inf", "-inf", "#n/a", "#n/d", "#nv"};
  const std::string word = lower_case(trimmed(cell.text));
  // Such as #DIV/0!, #NAME? and their translations, or the ### of a narrow column.
  const bool is_error = word.size() > 1 && word.starts_with('#') && word.find(' ') == std::string::npos &&
                        word.find_last_of("!?#") == word.size() - 1;
  return is_error || std::ranges::find(missing, word) != missing.end() ? CellKind::missing : CellKind::text;
}

std::string Dialect::describe() const {
  const std::map<char, std::string> names = {
      {',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {' ', "spaces"}, {no_separator, "one column"}};
  return text("table with ", names.contains(separator) ? names.at(separator) : shown({&separator, 1}),
              decimal == ',' ? ", decimal commas" : "");
}

Dialect find_dialect(std::string_view content, const TableOptions& options) {
  Dialect dialect;
  if (options.separator) {
    dialect.separator = *options.separator;
  } else {
    dialect.separator = find_separator(content, options.skip_lines);
    // Nothing but decimal commas: one column.
    if (dialect.separator == ',' && options.decimal == ',' && content.find('"') == std::string_view::npos) {
      dialect.separator = no_separator;
    }
  }
  if (options.decimal) return {dialect.separator, *options.decimal, true};
  find_decimal(dialect, without_comments(sample_records(content, dialect.separator, options.skip_lines)));
  return dialect;
}

char separator_of_words(std::string_view content, Index skip_lines) {
  // As in "a b 0,5" and "a b {'weight': 1, 'kind': 2}".
  const auto has_comma_in_third_word = [](std::string_view rest) {
    if (take_word(rest).ends_with(',') || take_word(rest).find(',') != std::string_view::npos) return false;
    return trimmed(rest).starts_with('{') || Dialect{.decimal = ','}.number({rest});
  };
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const std::vector<Record> records = without_comments(sample_records(content, separator, skip_lines));
    const auto split = std::ranges::count_if(records, [&](const Record& record) {
      const auto is_filled = [](const Cell& cell) { return !cell.text.empty(); };
      return std::ranges::count_if(cells_of(record, separator), is_filled) > 1 &&
             !(separator == ',' && has_comma_in_third_word(record.text));
    });
    if (2 * split > std::ssize(records)) return separator;
  }
  return no_separator;
}

std::vector<Record> without_comments(std::span<const Record> records) {
  std::vector<Record> kept(records.begin(), records.end());
  std::erase_if(kept, [](const Record& record) { return record.starts_like_comment(); });
  return kept.empty() ? std::vector(records.begin(), records.end()) : kept;
}

}  // namespace eigenweave::io
