#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>

#include "catalog/methods.hpp"
#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "cli/saved_model.hpp"

namespace eigenweave::cli {
namespace {

catalog::Fit chosen_method(const Arguments& arguments, Index root, const Data& weights) {
  catalog::MethodOptions options = arguments.method_options;
  if (!arguments.root.empty()) options.set("--root", text(root));
  if (!arguments.pair_weights.empty()) options.set_matrix("--pair-weights", weights);
  return catalog::choose_method(catalog::single_view_methods(), arguments.method, options);
}

Data pair_weights(const Arguments& arguments, const io::Dataset& samples, Workspace& workspace) {
  io::Dataset weights = workspace.read({arguments.pair_weights, {}, {.precomputed = InputKind::affinities}});
  weights.drop(samples.dropped_rows, Job(workspace.context()));
  check_rows_line_up(samples, weights);
  return weights.data;
}

}  // namespace

void embed(const Arguments& arguments) {
  // The options are checked before any file is read, and taken again once the root and the weights are known.
  catalog::Fit fit = chosen_method(arguments, 0, {});
  if (!arguments.first.labels.empty() && !fit.uses_labels && arguments.plot.empty() &&
      !io::holds_text(or_standard_output(arguments.output))) {
    refuse("--labels does not apply to ", arguments.method, ", except to colour a --plot or to go into a CSV");
  }
  Workspace workspace(arguments);
  Source source = arguments.first;
  source.reading.keep_gaps = fit.takes_gaps;
  io::Dataset samples = workspace.read(source);
  io::ScatterStyle style = style_for(samples, arguments);
  drop_colour_column(samples, arguments, workspace);
  fit = chosen_method(arguments, arguments.root.empty() ? 0 : row_called(samples, arguments.root),
                      arguments.pair_weights.empty() ? Data() : pair_weights(arguments, samples, workspace));
  Input input = input_of(samples, arguments);
  if (!fit.uses_labels) input.labels = {};
  const Fitted fitted = naming_rows(samples, [&] { return fit.run(std::span(&input, 1), workspace.context()); });

  const ConstView embedding = fitted.embedding.dense<double>()->view;
  Report report = workspace.present(fitted.report);
  io::Dataset table = as_axes(embedding, samples);
  std::vector<Vertex> pieces = report.piece_of_row;
  pieces.resize(arguments.piece_column ? embedding.rows : 0, 0);
  add_extra_columns(table, report.annotations, pieces);
  workspace.plan_matrix(or_standard_output(arguments.output), std::move(table));
  workspace.plan_text(arguments.report, [&] { return io::to_json(report); });
  workspace.plan_text(arguments.plot, [&] {
    if (const auto map = samples.image ? std::nullopt : fitted.mappings.front()->linear()) {
      style.arrows = {map->loadings, samples.column_names};
    }
    return io::to_svg(io::embedding_panels(embedding, samples, report, style));
  });
  workspace.plan(arguments.model, [&](io::OutputFile& file) {
    io::write_archive(file, to_archive(fitted, std::span(&input, 1), std::span(&samples, 1)));
  });
  workspace.finish();
}

}  // namespace eigenweave::cli
