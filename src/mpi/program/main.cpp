// eigenweave-mpi: the program's commands embed, cross-view and transform, with a share of the rows on each rank.

#include <iostream>

#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>

#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "cli/saved_model.hpp"
#include "cli/terminal.hpp"
#include "cli/views.hpp"
#include "mpi/program/methods.hpp"
#include "mpi/program/shared_workspace.hpp"

namespace eigenweave::mpi {
namespace {

using cli::Arguments;

void finish_fit(const Fitted& fitted, std::span<const Input> inputs, std::span<const io::Dataset> samples,
                const Arguments& arguments, SharedWorkspace& workspace) {
  Report report = workspace.own().present(fitted.report);
  report.piece_of_row.clear();  // It has only this rank's rows.
  workspace.plan(arguments.report, [&](io::OutputFile& file) { file.write(io::to_json(report)); });
  workspace.plan(arguments.model,
                 [&](io::OutputFile& file) { io::write_archive(file, cli::to_archive(fitted, inputs, samples)); });
  workspace.finish();
}

void embed(const Arguments& arguments, const Communicator& ranks) {
  const catalog::Fit fit = choose_method(catalog::single_view_methods(), arguments.method, arguments.method_options,
                                         !arguments.model.empty(), ranks);
  SharedWorkspace workspace(arguments, ranks);
  const io::Dataset samples = workspace.read(arguments.first);
  Input input = cli::input_of(samples, arguments);
  if (!fit.uses_labels) input.labels = {};
  const Fitted fitted = fit.run(std::span(&input, 1), workspace.context());
  io::Dataset table = cli::as_axes(fitted.embedding.dense<double>()->view, samples);
  std::vector<Vertex> pieces = fitted.report.piece_of_row;
  pieces.resize(arguments.piece_column ? input.rows() : 0, 0);
  cli::add_extra_columns(table, {}, pieces);
  workspace.plan_rows(cli::or_standard_output(arguments.output), table);
  finish_fit(fitted, std::span(&input, 1), std::span(&samples, 1), arguments, workspace);
}

// One machine would pair such rows by their names.
void check_names_line_up(const cli::Views& views, const Communicator& ranks) {
  for (const io::Dataset& view : views) {
    if (view.row_names.empty() || views[0].row_names.empty() || ranks.all(view.row_names == views[0].row_names))
      continue;
    refuse(
        "the views name their rows differently, and ranks do not pair by name; sort them alike, or give --paired no");
  }
}

void cross_view(const Arguments& arguments, const Communicator& ranks) {
  const catalog::Fit fit = choose_method(catalog::cross_view_methods(), arguments.method, arguments.method_options,
                                         !arguments.model.empty(), ranks);
  SharedWorkspace workspace(arguments, ranks);
  const std::vector<cli::Source> sources = cli::view_sources(arguments);
  cli::Views views;
  for (const cli::Source& source : sources) views.push_back(workspace.read(source));
  cli::settle_labels(views, sources, workspace.own());
  std::optional<bool> said_paired;
  catalog::MethodOptions(arguments.method_options).take_switch("--paired", said_paired);
  if (said_paired != false) check_names_line_up(views, ranks);
  std::vector<Input> inputs;
  for (const io::Dataset& view : views) inputs.push_back(view.input());
  const Fitted fitted = fit.run(inputs, workspace.context());

  if (!arguments.output.empty() || (arguments.model.empty() && arguments.report.empty())) {
    if (fitted.report.choices.at("paired") != "yes")
      refuse("ranks write the variates of paired views only; give --model alone, and transform each view");
    cli::Variates variates;
    Job job(workspace.context());
    for (std::size_t i = 0; i < inputs.size(); ++i) variates.push_back(fitted.mappings[i]->transform(inputs[i], job));
    workspace.plan_rows(cli::or_standard_output(arguments.output), cli::side_by_side(variates, views));
  }
  finish_fit(fitted, inputs, views, arguments, workspace);
}

void transform(const Arguments& arguments, const Communicator& ranks) {
  SharedWorkspace workspace(arguments, ranks);
  const cli::SavedModel model(arguments.saved_model);
  const Index view = model.view_called(arguments.view, "--view");
  const io::Dataset samples = workspace.read(model.source_for(view, arguments.first));
  const Input input = model.input_for(view, samples, workspace.own());
  Job job(workspace.context());
  const io::Dataset table = detail::numbering_rows_from(ranks.sum_before(input.rows()), [&] {
    io::Dataset placed = cli::as_axes(model.mapping(view).transform(input, job), samples);
    cli::add_extra_columns(placed, model.annotations_for(view, input, job));
    return placed;
  });
  workspace.own().note_all(job.finish().notes);
  workspace.plan_rows(cli::or_standard_output(arguments.output), table);
  workspace.finish();
}

void run(int count, char** words, const Communicator& ranks) {
  if (ranks.own() > 0) std::cout.setstate(std::ios::failbit);  // Help is printed once.
  const std::optional<Arguments> arguments = cli::parse_command_line(count, words);
  if (!arguments) return;
  if (arguments->command == cli::embed) return embed(*arguments, ranks);
  if (arguments->command == cli::cross_view) return cross_view(*arguments, ranks);
  if (arguments->command == cli::transform) return transform(*arguments, ranks);
  refuse(words[1], " runs on one machine, with eigenweave; ranks run embed, cross-view and transform");
}

}  // namespace
}  // namespace eigenweave::mpi

int main(int count, char** words) {
  using namespace eigenweave;
  int threading = 0;
  MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &threading);
  int own = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &own);
  const int status = cli::run_program(own == 0, [&] {
    const mpi::Communicator ranks(MPI_COMM_WORLD);
    ranks.together([&] { mpi::run(count, words, ranks); });
  });
  MPI_Finalize();
  return status;
}
