#include <eigenweave/io/report_json.hpp>

#include "cli/commands.hpp"
#include "cli/saved_model.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

io::Dataset by_column(ConstView values, const Mapping& mapping) {
  io::Dataset table = as_axes(values, {.row_names = mapping.intake().column_names});
  for (Index row = std::ssize(table.row_names); row < values.rows; ++row)
    table.row_names.push_back(text("column", row + 1));
  return table;
}

std::string description_of(const SavedModel& model) {
  const Fitted& fitted = model.fitted();
  const Index axes = model.mapping(0).axes();
  std::string lines = text(fitted.report.summary(), "\ngives ", axes, axes == 1 ? " axis" : " axes");
  if (!fitted.report.annotations.pseudotime.empty()) lines += ", pseudotime";
  if (!fitted.report.annotations.clusters.empty()) lines += ", clusters";
  if (model.mapping(0).linear()) lines += ", by weights on the columns";
  if (model.views() == 1)
    return text(lines, "\nwas fitted on ", io::counted(fitted.embedding.rows(), "row"), "\nexpects ",
                model.expectations(0), '\n');
  for (Index view = 0; view < model.views(); ++view)
    lines += text("\nview ", view + 1, " expects ", model.expectations(view));
  return lines + '\n';
}

}  // namespace

void inspect(const Arguments& arguments) {
  Workspace workspace(arguments);
  const SavedModel model(arguments.saved_model);
  const bool wants_tables = !arguments.weights.empty() || !arguments.loadings.empty();
  const Mapping& mapping =
      model.mapping(wants_tables || !arguments.view.empty() ? model.view_called(arguments.view, "--view") : 0);
  if (!arguments.weights.empty())
    workspace.plan_matrix(arguments.weights, by_column(linear_map_of(mapping).weights(), mapping));
  if (!arguments.loadings.empty()) workspace.plan_matrix(arguments.loadings, by_column(loadings_of(mapping), mapping));
  workspace.plan_text(arguments.report, [&] { return io::to_json(model.fitted().report); });
  if (!wants_tables && arguments.report.empty()) workspace.plan_text("-", [&] { return description_of(model); });
  workspace.finish();
}

}  // namespace eigenweave::cli
