#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>
#include <eigenweave/model/saving.hpp>

#include "catalog/methods.hpp"
#include "cli/commands.hpp"
#include "cli/model_input.hpp"
#include "cli/samples.hpp"

namespace eigenweave::cli {

void embed(const Arguments& arguments) {
  const catalog::Fit fit =
      catalog::choose_method(catalog::single_view_methods(), arguments.method, arguments.method_options);
  if (!arguments.first.labels.empty() && !fit.uses_labels && arguments.plot.empty() &&
      !io::holds_text(or_standard_output(arguments.output))) {
    refuse("--labels does not apply to ", arguments.method, ", except to colour a --plot or to go into a CSV");
  }
  Workspace workspace(arguments);
  io::Dataset samples = workspace.read(arguments.first);
  const io::ScatterStyle style = style_for(samples, arguments);
  drop_colour_column(samples, arguments, workspace);
  Input input = input_of(samples, arguments);
  if (!fit.uses_labels) input.labels = {};
  const Fitted fitted = fit.run(std::span(&input, 1), workspace.context());
  const ConstView embedding = fitted.embedding.dense<double>()->view;
  const Report report = workspace.present(fitted.report);

  workspace.plan_matrix(or_standard_output(arguments.output), as_axes(embedding, samples));
  workspace.plan_text(arguments.report, [&] { return io::to_json(report); });
  workspace.plan_text(arguments.plot,
                      [&] { return io::to_svg(io::embedding_panels(embedding, samples, report, style)); });
  workspace.plan(arguments.model, [&](io::OutputFile& file) {
    Archive model = to_archive(fitted);
    remember_input(model, "samples", input, samples);
    io::write_archive(file, model);
  });
  workspace.finish();
}

}  // namespace eigenweave::cli
