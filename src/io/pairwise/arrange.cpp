#include <cmath>
#include <unordered_map>

#include <eigenweave/core/error.hpp>

#include "io/pairwise/pairwise.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

using Names = std::vector<std::string>;

Array<double> blank_square(Index size, const Job& job) {
  job.require_memory(static_cast<double>(size * size) * sizeof(double), "the square matrix", "use fewer samples");
  return {size, size, NAN};
}

Array<double> placed(ConstView given, Index size, Index top, Index left, const Job& job) {
  Array<double> square = blank_square(size, job);
  copy(given, square.view().block(top, left, given.rows, given.cols));
  return square;
}

// Whether nothing is given from the diagonal that starts in column `first` upwards.
bool is_blank_from(ConstView given, Index first) {
  for (Index i = 0; i < given.rows; ++i) {
    for (Index j = i + first; j < given.cols; ++j) {
      if (!std::isnan(given(i, j))) return false;
    }
  }
  return true;
}

// R's dist and SciPy's pdist list the pairs (1, 2), (1, 3), ... (2, 3), ...
Array<double> unfolded(std::span<const double> pairs, const Job& job) {
  const auto size = static_cast<Index>(std::ceil(std::sqrt(2.0 * static_cast<double>(pairs.size()))));
  if (size * (size - 1) / 2 != std::ssize(pairs)) {
    refuse("has ", pairs.size(), " numbers in one line or column, which no triangle has: n samples have n (n - 1) / 2");
  }
  Array<double> square = blank_square(size, job);
  for (Index i = 0; i < size; pairs = pairs.subspan(size - ++i)) {
    std::copy_n(pairs.begin(), size - 1 - i, square.row(i).begin() + i + 1);
  }
  return square;
}

// An upper triangle between spaces has lost the blanks before its rows.
void indent_upper_triangle(Array<double>& given) {
  if (given.rows() < given.cols()) return;
  for (Index i = 0; i < given.rows(); ++i) {
    for (Index j = 0; j < given.cols(); ++j) {
      if (std::isnan(given(i, j)) != (i + j >= given.cols())) return;
    }
  }
  for (Index i = 1; i < given.cols(); ++i) {
    std::rotate(given.row(i).begin(), given.row(i).end() - i, given.row(i).end());
  }
}

// Zeros, or the largest of similarities. PLINK leaves the diagonal out for some measures, and not for others.
bool has_diagonal(ConstView triangle, InputKind kind) {
  bool zeros = true;
  bool largest = true;
  for (Index i = 0; i < triangle.rows; ++i) {
    zeros = zeros && (triangle(i, i) == 0 || std::isnan(triangle(i, i)));
    largest = largest && (kind == InputKind::affinities || triangle(i, i) == 1);
    for (Index j = 0; j < triangle.cols && largest; ++j) {
      largest = !(triangle(i, j) * triangle(i, j) > triangle(i, i) * triangle(j, j));
    }
  }
  return zeros || largest;
}

// Whether `later` is `earlier` without its first name and with one more.
bool follows(const Names& later, const Names& earlier) {
  return !later.empty() && later.size() == earlier.size() && later != earlier &&
         std::equal(earlier.begin() + 1, earlier.end(), later.begin());
}

// A triangle without its diagonal has an empty row and an empty column, which a file may lack.
Array<double> padded(Array<double> given, Dataset& samples, const Job& job) {
  const ConstView view = given;
  Names& rows = samples.row_names;
  Names& columns = samples.column_names;
  const bool lower = is_blank_from(view, view.rows > view.cols ? 0 : 1);
  const bool upper = is_blank_from(view.transposed(), view.rows < view.cols ? 0 : 1);
  if ((!lower && !upper) || std::abs(view.rows - view.cols) > 1) return given;
  Index size = std::max(view.rows, view.cols);
  if (view.rows == view.cols) {
    const bool unnamed = rows.empty() && columns.empty();
    if (unnamed ? has_diagonal(view, samples.kind) : !(lower ? follows(rows, columns) : follows(columns, rows)))
      return given;
    if (!unnamed) rows.insert(lower ? rows.begin() : rows.end(), lower ? columns.front() : columns.back());
    ++size;
  }
  if (view.rows < view.cols) rows = columns;
  columns = rows;
  if (view.rows < size) samples.labels = {};
  samples.format += ", without the diagonal";
  return placed(view, size, lower ? size - view.rows : 0, lower ? 0 : size - view.cols, job);
}

// R rewrites headings: "7" becomes "X7", and "Le Mans" becomes "Le.Mans".
std::string as_heading(const std::string& name) {
  const std::string word = plain_word(name);
  return !word.empty() && is_digit(word.front()) ? 'x' + word : word;
}

// Each row's column, or -1. Nothing if some columns have one name.
std::vector<Vertex> columns_of_rows(const Dataset& samples, std::string (*key_of)(const std::string&)) {
  std::unordered_map<std::string, Vertex> column_of;
  for (const std::string& name : samples.column_names) {
    if (!column_of.emplace(key_of(name), static_cast<Vertex>(column_of.size())).second) return {};
  }
  std::vector<Vertex> order;
  for (const std::string& name : samples.row_names) {
    auto found = column_of.extract(key_of(name));
    order.push_back(found ? found.mapped() : -1);
  }
  return order;
}

// Headings that are not the rows' names, such as V1, V2..., go by position.
void order_columns_by_name(Array<double>& square, Dataset& samples) {
  if (samples.row_names.empty() || samples.column_names.empty() || samples.row_names == samples.column_names) return;
  std::vector<Vertex> order = columns_of_rows(samples, [](const std::string& name) { return name; });
  if (std::ranges::count(order, -1) > 0) {
    if (std::vector<Vertex> loose = columns_of_rows(samples, as_heading); !loose.empty()) order = std::move(loose);
  }
  const auto absent = std::ranges::find(order, -1);
  Index moved = 0;
  for (Index i = 0; i < std::ssize(order); ++i) moved += static_cast<Index>(order[i] >= 0 && order[i] != i);
  // Rows numbered from 1 under columns numbered from 0 are both just counted.
  if (moved == 0 || follows(samples.row_names, samples.column_names) ||
      follows(samples.column_names, samples.row_names))
    return;
  if (absent != order.end()) {
    refuse("has its columns in another order than its rows, and none for the row ",
           shown(samples.row_names[absent - order.begin()]), "; name them alike");
  }
  std::vector<double> row(square.cols());
  for (Index i = 0; i < square.rows(); ++i) {
    std::ranges::transform(order, row.begin(), [&](Vertex column) { return square(i, column); });
    std::ranges::copy(row, square.row(i).begin());
  }
  samples.format += ", columns put in the rows' order";
}

}  // namespace

Array<double> arranged_square(Array<double> given, Dataset& samples, const Job& job) {
  if (std::min(given.rows(), given.cols()) == 1 && given.values().size() > 2) {
    samples = {.format = samples.format + ", a triangle as one list", .notes = samples.notes, .kind = samples.kind};
    return unfolded(given.values(), job);
  }
  indent_upper_triangle(given);
  Array<double> square = padded(std::move(given), samples, job);
  if (square.rows() != square.cols()) {
    refuse(
        "has ", counted(square.rows(), "row"), " of ", counted(square.cols(), "number"), ", and ",
        name_of(samples.kind),
        " must be a square, a triangle or a list of pairs; for features leave out --precomputed, and for a table with "
        "more in it give --header, --row-names, --skip-lines or --ignore-columns");
  }
  order_columns_by_name(square, samples);
  if (samples.row_names.empty()) samples.row_names = samples.column_names;
  samples.column_names = samples.row_names;
  return square;
}

}  // namespace eigenweave::io
