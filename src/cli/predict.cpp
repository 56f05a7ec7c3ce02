#include "cli/commands.hpp"
#include "cli/saved_model.hpp"

namespace eigenweave::cli {

void predict(const Arguments& arguments) {
  Workspace workspace(arguments);
  const SavedModel model(arguments.saved_model);
  model.expect_several_views("predict");
  const Index view = model.view_called(arguments.view, "--view");
  const bool is_plain = arguments.other_view.empty() && model.views() == 2;
  const Index target = is_plain ? 1 - view : model.view_called(arguments.other_view, "--to");
  const io::Dataset samples = workspace.read(model.source_for(view, arguments.first));

  Job job(workspace.context());
  Array<double> predicted = model.mapping(view).predict(model.input_for(view, samples, workspace), target, job);
  const Intake& intake = model.mapping(target).intake();
  workspace.plan_matrix(
      or_standard_output(arguments.output),
      {.data = std::move(predicted),
       .row_names = samples.row_names,
       .column_names = intake.preparation.components() ? std::vector<std::string>() : intake.column_names,
       .labels = samples.labels,
       .dropped_rows = samples.dropped_rows});
  workspace.finish();
}

}  // namespace eigenweave::cli
