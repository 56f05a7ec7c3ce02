#include <eigenweave/io/model_file.hpp>
#include <eigenweave/model/saving.hpp>

#include "cli/commands.hpp"
#include "cli/model_input.hpp"
#include "cli/samples.hpp"

namespace eigenweave::cli {
namespace {

void check_options_fit(const Archive& model, const Arguments& arguments) {
  if (!holds_cross_view_model(model)) {
    if (!arguments.view.empty()) refuse("--view does not apply to a model of one view");
    return;
  }
  if (arguments.view != "query" && arguments.view != "reference") {
    refuse("this is a cross-view model, so give --view query or --view reference");
  }
  if (!arguments.distances.empty()) refuse("--distances does not apply to a cross-view model");
}

}  // namespace

void transform(const Arguments& arguments) {
  Workspace workspace(arguments);
  const Archive model = io::read_archive(arguments.saved_model);
  check_options_fit(model, arguments);
  const std::string view = arguments.view.empty() ? "samples" : arguments.view;
  const io::Dataset samples = workspace.read(source_for_model(model, view, arguments.first));
  const io::ScatterStyle style = style_for(samples, arguments);
  const Input input = input_for_model(model, view, samples, workspace);
  Job job(workspace.context());
  const Fitted fitted = holds_cross_view_model(model) ? restore_cross_view(model) : restore(model);
  const Mapping& mapping = *fitted.mappings[arguments.view == "reference" ? 1 : 0];
  const Array<double> coordinates = mapping.transform(input, job);
  if (!arguments.distances.empty()) {
    const std::vector<double> distances = mapping.distance_to_training(input, fitted.embedding, job);
    workspace.plan_matrix(arguments.distances, {.data = Array<double>(as_column(distances)),
                                                .row_names = samples.row_names,
                                                .column_names = {"distance"},
                                                .dropped_rows = samples.dropped_rows});
  }
  workspace.note_all(job.finish().notes);

  workspace.plan_matrix(or_standard_output(arguments.output), as_axes(coordinates, samples));
  workspace.plan_text(arguments.plot, [&] {
    return io::to_svg(io::embedding_panels(coordinates, samples, {.method = fitted.report.method}, style));
  });
  workspace.finish();
}

}  // namespace eigenweave::cli
