#include <algorithm>

#include <eigenweave/evaluate/matching.hpp>
#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>

#include "catalog/methods.hpp"
#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "cli/saved_model.hpp"
#include "cli/views.hpp"

namespace eigenweave::cli {
namespace {

io::Dataset stacked(const Variates& variates, const Views& views) {
  Array<double> all(0, variates.front().cols());
  std::vector<std::string> names;
  std::vector<std::string> labels;
  io::ExtraColumn numbers{"view", {}};
  for (std::size_t i = 0; i < views.size(); ++i) {
    all = stack_rows(all, variates[i]);
    numbers.values.resize(all.rows(), static_cast<double>(i + 1));
    const std::vector<std::string> own = names_or_numbers(views[i]);
    names.insert(names.end(), own.begin(), own.end());
    for (const Vertex label : views[i].labels.class_of_row()) labels.push_back(views[i].labels.names()[label]);
  }
  return as_axes(all, {.row_names = names, .labels = Labels(labels), .extras = {numbers}});
}

std::string picture_of(const Fitted& fitted, const Variates& variates, const Views& views, bool paired,
                       const Arguments& arguments) {
  const io::Plane plane{arguments.plot_axes[0], arguments.plot_axes[1]};
  std::vector<io::Panel> panels;
  std::vector<io::Loadings> loadings;
  for (std::size_t i = 0; i < views.size(); ++i) {
    panels.push_back(io::scatter_panel(variates[i], {.title = text(fitted.report.method, ", view ", i + 1),
                                                     .labels = views[i].labels,
                                                     .row_names = views[i].row_names,
                                                     .plane = plane}));
    if (const auto map = fitted.mappings[i]->linear()) loadings.push_back({map->loadings, views[i].column_names});
  }
  if (paired) {
    Array<double> both(variates[0].rows(), 2);
    for (const Index i : {0, 1}) copy(variates[i].view().middle_cols(plane.across, 1), both.view().middle_cols(i, 1));
    panels.push_back(io::scatter_panel(both, {.title = text("Axis ", plane.across + 1, " in both views"),
                                              .labels = views[0].labels,
                                              .plane = {.titles = {"view 1", "view 2"}}}));
  }
  if (loadings.size() == views.size()) panels.push_back(io::correlation_circle_panel(loadings, plane));
  for (io::Panel& panel : io::spectrum_panels(fitted.report)) panels.push_back(std::move(panel));
  return io::to_svg(panels);
}

}  // namespace

void cross_view(const Arguments& arguments) {
  const catalog::Fit fit =
      catalog::choose_method(catalog::cross_view_methods(), arguments.method, arguments.method_options);
  Workspace workspace(arguments);
  const std::vector<Source> sources = view_sources(arguments);
  Views views;
  for (const Source& source : sources) views.push_back(workspace.read(source));
  settle_labels(views, sources, workspace);
  std::optional<bool> said_paired;
  catalog::MethodOptions(arguments.method_options).take_switch("--paired", said_paired);
  pair_by_name(views, said_paired, workspace);
  drop_broken_pairs(views, said_paired, workspace);
  std::vector<Input> inputs;
  bool paired = true;
  for (const io::Dataset& view : views) {
    inputs.push_back(view.input());
    const bool pairs_up = pair_up(inputs.front(), inputs.back(), said_paired);
    if (view.labels.empty() || pairs_up) check_rows_line_up(views.front(), view);
    paired = paired && pairs_up;
  }
  const Fitted fitted = fit.run(inputs, workspace.context());
  const Report report = workspace.present(fitted.report);

  const bool saves_nothing = arguments.model.empty() && arguments.report.empty() && arguments.plot.empty();
  const Path output = saves_nothing ? or_standard_output(arguments.output) : arguments.output;
  Variates variates;
  Job job(workspace.context());
  for (std::size_t i = 0; i < inputs.size() && !(output.empty() && arguments.plot.empty()); ++i) {
    variates.push_back(fitted.mappings[i]->transform(inputs[i], job));
  }
  if (!output.empty()) workspace.plan_matrix(output, paired ? side_by_side(variates, views) : stacked(variates, views));
  workspace.plan(arguments.model,
                 [&](io::OutputFile& file) { io::write_archive(file, to_archive(fitted, inputs, views)); });
  workspace.plan_text(arguments.report, [&] { return io::to_json(report); });
  workspace.plan_text(arguments.plot, [&] { return picture_of(fitted, variates, views, paired, arguments); });
  workspace.finish();
}

}  // namespace eigenweave::cli
