#include "cli/samples.hpp"

#include <algorithm>
#include <cmath>
#include <map>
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

// Empty unless each row has a name of its own. One picture may be saved in two formats.
std::map<std::string, Vertex> rows_by_name(const io::Dataset& view) {
  std::map<std::string, Vertex> rows;
  for (const std::string& name : view.row_names) {
    const std::string key = view.image ? Path(name).replace_extension().string() : name;
    if (!rows.emplace(key, static_cast<Vertex>(rows.size())).second) return {};
  }
  return rows;
}

void keep_rows(io::Dataset& view, std::span<const Vertex> rows, const Job& job) {
  std::vector<std::string> names;
  for (const Vertex row : rows) names.push_back(view.row_names[row]);
  view.row_names = std::move(names);
  view.data = view.data.select(rows, job);
  view.labels = view.labels.select(rows);
  view.dropped_rows.clear();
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

void pair_by_name(Views& views, std::optional<bool> said_paired, Workspace& workspace) {
  if (said_paired == false || views.query.row_names == views.reference.row_names) return;
  const std::map<std::string, Vertex> partners = rows_by_name(views.reference);
  std::vector<std::array<Vertex, 2>> pairs;
  for (const auto& [name, row] : rows_by_name(views.query)) {
    if (const auto partner = partners.find(name); partner != partners.end()) pairs.push_back({row, partner->second});
  }
  const Index left_out = views.query.data.rows() + views.reference.data.rows() - 2 * std::ssize(pairs);
  const bool may_lose_rows = said_paired || views.query.labels.empty() || have_the_same_labels(views);
  if (pairs.empty() || (left_out > 0 && !may_lose_rows)) return;
  std::ranges::sort(pairs);
  const Job job(workspace.context());
  for (const int side : {0, 1}) {
    std::vector<Vertex> rows;
    for (const auto& pair : pairs) rows.push_back(pair[side]);
    keep_rows(side == 0 ? views.query : views.reference, rows, job);
  }
  workspace.note(
      text("the rows are paired by name",
           left_out > 0 ? text("; left out ", io::counted(left_out, "row"), " that only one view has") : ""));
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
