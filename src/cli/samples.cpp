#include "cli/samples.hpp"

#include <algorithm>
#include <set>

#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

// Names cannot hold a zero byte.
std::string packed(const std::vector<std::string>& names) { return io::joined(names, {"\0", 1}); }

std::vector<std::string> unpacked(const std::string& names) {
  std::vector<std::string> parts;
  std::istringstream in(names);
  for (std::string part; std::getline(in, part, '\0');) parts.push_back(part);
  return parts;
}

void compare_columns(const std::vector<std::string>& trained, const std::vector<std::string>& found,
                     Workspace& workspace) {
  if (trained.size() != found.size() || trained == found) return;
  const auto [expected, given] = std::mismatch(trained.begin(), trained.end(), found.begin());
  const std::string difference = text("column ", expected - trained.begin() + 1, " is ", io::shown(*given),
                                      ", and was ", io::shown(*expected), " when the model was fitted");
  if (std::find(trained.begin(), trained.end(), *given) != trained.end()) {
    refuse(difference, "; put the columns in the training order");
  }
  workspace.note(difference);
}

std::vector<double> column_values(const io::Dataset& samples, const std::string& key) {
  const auto& names = samples.column_names;
  const auto named = std::find(names.begin(), names.end(), key);
  const Index column = named != names.end() ? named - names.begin() : io::parse_count(key).value_or(0) - 1;
  if (column < 0 || column >= samples.data.cols()) {
    refuse("--color-by is ", io::shown(key), "; give 'row', a column of numbers by its heading, or 1 to ",
           samples.data.cols());
  }
  std::vector<double> values(samples.data.rows());
  samples.data.transposed().read_rows(column, as_column(values).transposed());
  return values;
}

}  // namespace

Input input_of(const io::Dataset& samples, const Arguments& arguments) {
  if (arguments.kind && arguments.metric) refuse("--metric does not apply to --precomputed input");
  Input input = samples.input();
  input.kind = arguments.kind.value_or(InputKind::features);
  input.metric = arguments.metric.value_or(Metric::euclidean);
  return input;
}

void remember_input(Archive& model, const std::string& view, const Input& input) {
  Archive part;
  part.put_number("kind", static_cast<double>(input.kind));
  part.put_number("metric", static_cast<double>(input.metric));
  part.put("columns", packed(input.column_names));
  model.put_part("input/" + view, part);
}

Input input_for_model(const Archive& model, const std::string& view, const io::Dataset& samples, Workspace& workspace) {
  Input input = samples.input();
  const Archive part = model.part("input/" + view);
  if (part.entries().empty()) return input;  // A model saved from C++.
  input.kind = static_cast<InputKind>(part.count("kind", static_cast<Index>(InputKind::affinities)));
  input.metric = static_cast<Metric>(part.count("metric", static_cast<Index>(Metric::manhattan)));
  compare_columns(unpacked(part.text("columns")), samples.column_names, workspace);
  return input;
}

Views read_views(const Arguments& arguments, Workspace& workspace) {
  Views views{workspace.read(arguments.first), workspace.read(arguments.second)};
  if (views.query.labels.empty() == views.reference.labels.empty()) return views;
  if (!arguments.first.labels.empty() || !arguments.second.labels.empty()) {
    refuse("only one view has labels; give both --query-labels and --reference-labels");
  }
  workspace.note("only one view has labels, so they are not used");
  views.query.labels = views.reference.labels = {};
  return views;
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
  io::ScatterStyle style{.legend_title = arguments.color_by};
  if (arguments.color_by == "row") {
    for (Index row = 1; row <= samples.data.rows(); ++row) style.values.push_back(static_cast<double>(row));
  } else {
    style.values = column_values(samples, arguments.color_by);
  }
  return style;
}

}  // namespace eigenweave::cli
