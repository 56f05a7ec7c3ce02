#include <eigenweave/core/error.hpp>

#include "io/table/table.hpp"
#include "io/text/forms.hpp"
#include "io/text/lines.hpp"

namespace eigenweave::io {
namespace {

// What follows "@attribute": a name, which may be quoted, and a type.
Column column_from(std::string_view declaration, Index position) {
  declaration = trimmed(declaration);
  const bool quoted = declaration.starts_with('\'') || declaration.starts_with('"');
  const std::size_t end = quoted ? declaration.find(declaration.front(), 1) : declaration.find_first_of(" \t{");
  if (end == std::string_view::npos) refuse("has an ARFF attribute without a type: ", shown(declaration));
  std::string_view rest = declaration.substr(quoted ? end + 1 : end);
  const std::string type = lower_case(take_word(rest));
  const bool numeric = type == "numeric" || type == "real" || type == "integer";
  return {position, numeric ? Role::numbers : Role::groups,
          std::string(declaration.substr(0, end).substr(quoted ? 1 : 0))};
}

// Rewrites a row in the quoting of CSV. ARFF takes either quote, and escapes with a backslash.
void append_as_csv(std::string& out, std::string_view line) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size() && (quote != 0 || line[at] != '%'); ++at) {
    const char letter = line[at];
    if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
      out += '"';
      continue;
    }
    if (quote != 0 && letter == '\\' && at + 1 < line.size()) ++at;
    out.append(line[at] == '"' ? 2 : 1, line[at]);
  }
}

}  // namespace

bool is_arff(std::string_view content) {
  const std::vector<Record> first = lines_of(content, "%", 1);
  return !first.empty() && lower_case(trimmed(first.front().text).substr(0, 9)) == "@relation";
}

Dataset read_arff(std::string_view content, const TableOptions& options, const Job& job) {
  if (options.separator || options.decimal || options.header || options.skip_lines > 0) {
    refuse("is ARFF, which states its own layout; leave out --separator, --decimal, --header and --skip-lines");
  }
  std::vector<Record> records = lines_of(content, "%");
  std::vector<Column> columns;
  auto line = records.begin();
  for (std::string keyword; line != records.end() && keyword != "@data"; ++line) {
    std::string_view rest = line->text;
    keyword = lower_case(take_word(rest));
    if (keyword == "@attribute") columns.push_back(column_from(rest, std::ssize(columns)));
  }
  records.erase(records.begin(), line);
  if (records.empty() || columns.empty()) refuse("is ARFF without attributes, or without rows below @data");

  std::string rewritten;
  rewritten.reserve(2 * content.size());  // So that the records' views stay valid.
  for (Record& record : records) {
    if (trimmed(record.text).starts_with('{')) refuse("is sparse ARFF; save it from Weka as libsvm");
    const std::size_t start = rewritten.size();
    append_as_csv(rewritten, record.text);
    record.text = std::string_view(rewritten).substr(start);
  }
  const Dialect dialect;
  std::vector<Row> first_rows;
  for (std::size_t i = 0; i < std::min<std::size_t>(records.size(), 100); ++i)
    first_rows.emplace_back(records[i], dialect);
  TableOptions chosen = options;
  // By Weka's custom the last attribute is the class.
  if (chosen.label_column.empty() && !columns.back().holds_numbers && chosen.ignore_columns.empty()) {
    chosen.label_column = columns.back().key();
  }
  assign_roles(columns, first_rows, true, chosen);
  Dataset samples = read_records(std::move(records), dialect, columns, options.drop_incomplete, job);
  samples.format = "ARFF";
  return samples;
}

}  // namespace eigenweave::io
