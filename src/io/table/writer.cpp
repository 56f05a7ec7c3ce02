#include <eigenweave/io/write.hpp>

#include <cmath>

#include "io/formats.hpp"
#include "io/strings.hpp"
#include "io/text_output.hpp"

namespace eigenweave::io {
namespace {

// The empty first heading is how R, pandas and our own reader recognise row names.
std::string header_line(const Dataset& dataset, char separator) {
  std::vector<std::string> cells(dataset.row_names.empty() && dataset.dropped_rows.empty() ? 0 : 1);
  for (Index j = 0; j < dataset.data.cols(); ++j) {
    const bool named = !dataset.column_names.empty() && !dataset.column_names[j].empty();
    cells.push_back(named ? csv_cell(dataset.column_names[j], separator) : text("column", j + 1));
  }
  for (const ExtraColumn& extra : dataset.extras) cells.push_back(csv_cell(extra.name, separator));
  if (!dataset.labels.empty()) cells.emplace_back("label");
  return joined(cells, {&separator, 1}) + '\n';
}

std::string lines_of(const Dataset& dataset, std::span<const Vertex> numbers, Index first, Index count,
                     char separator) {
  Array<double> rows(count, dataset.data.cols());
  dataset.data.read_rows(first, rows);
  const bool single = dataset.data.dense<float>() != nullptr;
  std::string out;
  for (Index i = 0; i < count; ++i) {
    if (!dataset.row_names.empty()) out.append(csv_cell(dataset.row_names[first + i], separator)).push_back(separator);
    if (!numbers.empty()) out.append(std::to_string(numbers[first + i] + 1)).push_back(separator);
    for (const double value : rows.row(i)) {
      if (single) {
        append_number(out, static_cast<float>(value));
      } else {
        append_number(out, value);
      }
      out.push_back(separator);
    }
    for (const ExtraColumn& extra : dataset.extras) {
      const double value = extra.values.at(first + i);
      out.append(std::isfinite(value) ? csv_number(value) : "NA").push_back(separator);
    }
    if (const Labels& labels = dataset.labels; !labels.empty()) {
      out.append(csv_cell(labels.names()[labels.class_of_row()[first + i]], separator)).push_back(separator);
    }
    if (!out.empty()) out.back() = '\n';
  }
  return out;
}

void check_names(const std::vector<std::string>& names, Index count, std::string_view noun) {
  if (names.empty() || std::ssize(names) == count) return;
  refuse("there are ", names.size(), " names for ", counted(count, noun));
}

}  // namespace

std::string csv_number(double value) {
  std::string digits;
  append_number(digits, value);
  return digits;
}

std::string csv_cell(std::string_view text, char separator) {
  const std::string_view visible = trimmed(text);
  const bool formula = visible.find_first_of("=+-@") == 0 && !parse_plain_number(visible);
  // A spreadsheet may split at any of these, and what follows could then start a formula.
  const bool quoted = text.find_first_of("\",;\t\r\n") != std::string_view::npos ||
                      text.find(separator) != std::string_view::npos || text.starts_with('#') || visible != text;
  std::string cell = quoted ? "\"" : "";
  if (formula) cell.push_back('\'');
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  if (quoted) cell.push_back('"');
  return cell;
}

void write_table(Sink sink, const Dataset& dataset, char separator, bool with_header, const Job& job) {
  const Index rows = dataset.data.rows();
  check_names(dataset.row_names, rows, "row");
  check_names(dataset.column_names, dataset.data.cols(), "column");
  if (!dataset.labels.empty() && dataset.labels.rows() != rows) {
    refuse("there are ", dataset.labels.rows(), " labels for ", counted(rows, "row"));
  }
  const bool numbered = dataset.row_names.empty() && !dataset.dropped_rows.empty();
  const std::vector<Vertex> numbers = numbered ? dataset.rows_in_file() : std::vector<Vertex>();
  if (with_header) sink(header_line(dataset, separator));
  write_rows(sink, rows, dataset.data.cols(), job,
             [&](Index first, Index count) { return lines_of(dataset, numbers, first, count, separator); });
}

}  // namespace eigenweave::io
