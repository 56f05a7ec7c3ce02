#include "cli/samples.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/strings.hpp"

#include <eigenweave/prepare/preparation.hpp>

namespace eigenweave::cli {
namespace {

std::vector<double> column_values(const io::Dataset& samples, Index column) {
  std::vector<double> values(samples.data.rows());
  samples.data.transposed().read_rows(column, as_column(values).transposed());
  return values;
}

// A scale if the labels are numbers, and otherwise a colour for each.
io::ScatterStyle style_from(const Labels& labels, const std::string& title) {
  std::vector<double> numbers;
  for (const std::string& name : labels.names()) {
    const auto number = name == io::no_label ? NAN : io::parse_plain_number(name);
    if (!number) return {.labels = labels, .legend_title = title};
    numbers.push_back(*number);
  }
  io::ScatterStyle style{.legend_title = title};
  for (const Vertex label : labels.class_of_row()) style.values.push_back(numbers[label]);
  return style;
}

// The file of labels is asked first, and then the samples' own, which may hold more than the matrix.
Labels colour_column(const io::Dataset& samples, const Arguments& arguments) {
  std::string refusals;
  for (const Path& file : {arguments.first.labels, arguments.first.file}) {
    if (file.empty() || file == "-") continue;
    try {
      return io::read_labels(file, arguments.color_by, samples, arguments.context);
    } catch (const InvalidInput& error) {
      refusals += text('\n', error.what());
    }
  }
  refuse("--color-by is ", io::shown(arguments.color_by), "; give 'row', a column by its heading, or 1 to ",
         samples.data.cols(), refusals);
}

io::ScatterStyle colours_for(const io::Dataset& samples, const Arguments& arguments) {
  if (arguments.color_by.empty()) return {.legend_title = arguments.first.reading.table.label_column};
  if (arguments.plot.empty()) refuse("--color-by needs --plot");
  const std::string& key = arguments.color_by;
  if (key == "row") {
    const std::vector<Vertex> rows = samples.rows_in_file();
    io::ScatterStyle style{.legend_title = key};
    for (const Vertex row : rows) style.values.push_back(row + 1);
    return style;
  }
  if (const auto column = column_called(samples, key))
    return {.values = column_values(samples, *column), .legend_title = key};
  return style_from(colour_column(samples, arguments), key);
}

// Square, with a zero diagonal and an equal first row and column, as hardly any features are.
bool has_the_shape_of_distances(const Data& data) {
  if (data.sparse() != nullptr || data.rows() != data.cols() || data.rows() < 3) return false;
  return data.visit_dense([](auto matrix) {
    for (Index i = 1; i < matrix.rows; ++i) {
      if (matrix(i, i) != 0 || matrix(i, 0) != matrix(0, i) || matrix(i, i - 1) != matrix(i - 1, i)) return false;
    }
    return matrix(0, 0) == 0 && matrix(0, 1) + matrix(0, 2) + matrix(1, 2) > 0;
  });
}

}  // namespace

Input input_of(const io::Dataset& samples, const Arguments& arguments) {
  if (!arguments.kind && (samples.resembles || has_the_shape_of_distances(samples.data))) {
    refuse(arguments.first.file.string(),
           samples.resembles != InputKind::affinities
               ? " looks like a matrix of distances; give --precomputed distances"
               : " looks like a list of edges; give --precomputed affinity, or distances if they are lengths",
           ". To take its columns as features, give --precomputed no");
  }
  Input input = samples.input();
  input.metric = arguments.metric.value_or(Metric::euclidean);
  input.steps = arguments.steps;
  return input;
}

Input prepared_input_of(const io::Dataset& samples, const Arguments& arguments, Job& job) {
  Input input = input_of(samples, arguments);
  Preparation::learn(input, job);
  return input;
}

Index row_called(const io::Dataset& samples, const std::string& key) {
  const auto named = std::ranges::find(samples.row_names, key);
  if (named != samples.row_names.end()) return named - samples.row_names.begin();
  const std::vector<Vertex> numbers = samples.rows_in_file();
  const auto numbered = std::ranges::find(numbers, io::parse_count(key).value_or(0) - 1);
  if (numbered != numbers.end()) return numbered - numbers.begin();
  refuse("--root is ", io::shown(key), "; give the name of a row, or the number from 1 to ", numbers.back() + 1,
         " of one that was not dropped");
}

void check_rows_line_up(const io::Dataset& first, const io::Dataset& second) {
  if (first.dropped_rows != second.dropped_rows) {
    refuse(
        "--drop-incomplete left out different rows of the two inputs, which no longer pair up; remove them from both");
  }
  const std::vector<std::string>& names = first.row_names;
  const auto [one, other] = std::mismatch(names.begin(), names.end(), second.row_names.begin(), second.row_names.end());
  if (one == names.end() || other == second.row_names.end()) return;
  if (std::multiset(names.begin(), names.end()) == std::multiset(second.row_names.begin(), second.row_names.end())) {
    refuse("the two inputs name the same rows in different orders: row ", one - names.begin() + 1, " is ",
           io::shown(*one), " and ", io::shown(*other), "; sort them alike");
  }
}

void drop_colour_column(io::Dataset& samples, const Arguments& arguments, Workspace& workspace) {
  std::vector<std::string>& names = samples.column_names;
  const auto named = std::ranges::find(names, arguments.color_by);
  if (arguments.color_by.empty() || named == names.end() || samples.kind != InputKind::features) return;
  std::vector<Vertex> others = all_rows(samples.data.cols());
  others.erase(others.begin() + (named - names.begin()));
  names.erase(named);
  samples.data = samples.data.transposed().select(others, Job(workspace.context())).transposed();
  workspace.note(text("column ", io::shown(arguments.color_by),
                      " colours the points, and is not a feature; give its number to keep it as one"));
}

io::ScatterStyle style_for(const io::Dataset& samples, const Arguments& arguments) {
  io::ScatterStyle style = colours_for(samples, arguments);
  style.plane = {arguments.plot_axes[0], arguments.plot_axes[1]};
  return style;
}

}  // namespace eigenweave::cli
