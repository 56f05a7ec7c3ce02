#include "cli/samples.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/strings.hpp"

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

bool have_the_same_labels(const Views& views) {
  const Labels query = views.query.labels.numbered_with(views.reference.labels);
  return std::ranges::equal(query.class_of_row(), views.reference.labels.numbered_with(query).class_of_row());
}

}  // namespace

Input input_of(const io::Dataset& samples, const Arguments& arguments) {
  if (samples.resembles && !arguments.kind) {
    refuse(arguments.first.file.string(),
           samples.resembles == InputKind::distances
               ? " looks like a matrix of distances; give --precomputed distances"
               : " looks like a list of edges; give --precomputed affinity, or distances if they are lengths",
           ". To take its columns as features, give --precomputed no");
  }
  Input input = samples.input();
  input.metric = arguments.metric.value_or(Metric::euclidean);
  return input;
}

Views read_views(const Source& query, const Source& reference, Workspace& workspace) {
  Views views{workspace.read(query), workspace.read(reference)};
  if (views.query.labels.empty() == views.reference.labels.empty()) return views;
  if (!query.labels.empty() || !reference.labels.empty()) {
    refuse("only one view has labels; give both --query-labels and --reference-labels");
  }
  workspace.note("only one view has labels, so they are not used");
  views.query.labels = views.reference.labels = {};
  return views;
}

void drop_broken_pairs(Views& views, std::optional<bool> said_paired, Workspace& workspace) {
  const auto all_rows_of = [](const io::Dataset& view) { return view.data.rows() + std::ssize(view.dropped_rows); };
  if (said_paired == false || views.query.dropped_rows == views.reference.dropped_rows) return;
  if (all_rows_of(views.query) != all_rows_of(views.reference)) return;
  const Job job(workspace.context());
  Views whole = views;
  whole.query.drop(views.reference.dropped_rows, job);
  whole.reference.drop(views.query.dropped_rows, job);
  if (!said_paired && !have_the_same_labels(whole)) return;
  views = std::move(whole);
  workspace.note(text("dropped ", io::counted(std::ssize(views.query.dropped_rows), "pair"),
                      " with a row that is incomplete in either view"));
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

io::ScatterStyle style_for(const io::Dataset& samples, const Arguments& arguments) {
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

}  // namespace eigenweave::cli
