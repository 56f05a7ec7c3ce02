#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "cli/saved_model.hpp"

namespace eigenweave::cli {

void transform(const Arguments& arguments) {
  Workspace workspace(arguments);
  const SavedModel model(arguments.saved_model);
  const Index view = model.view_called(arguments.view, "--view");
  if (model.views() > 1 && !arguments.distances.empty()) refuse("--distances does not apply to a cross-view model");
  const io::Dataset samples = workspace.read(model.source_for(view, arguments.first));
  const io::ScatterStyle style = style_for(samples, arguments);
  const Input input = model.input_for(view, samples, workspace);

  Job job(workspace.context());
  const Mapping& mapping = model.mapping(view);
  const Array<double> coordinates = mapping.transform(input, job);
  if (!arguments.distances.empty()) {
    const std::vector<double> distances = mapping.distance_to_training(input, model.fitted().embedding, job);
    workspace.plan_matrix(arguments.distances, {.data = Array<double>(as_column(distances)),
                                                .row_names = samples.row_names,
                                                .column_names = {"distance"},
                                                .dropped_rows = samples.dropped_rows});
  }
  Report findings{.method = model.fitted().report.method};
  findings.annotations = model.annotations_for(view, input, job);
  workspace.note_all(job.finish().notes);

  io::Dataset table = as_axes(coordinates, samples);
  add_extra_columns(table, findings.annotations);
  workspace.plan_matrix(or_standard_output(arguments.output), std::move(table));
  workspace.plan_text(arguments.plot,
                      [&] { return io::to_svg(io::embedding_panels(coordinates, samples, findings, style)); });
  workspace.finish();
}

}  // namespace eigenweave::cli
