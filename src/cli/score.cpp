#include <eigenweave/evaluate/disparity.hpp>
#include <eigenweave/evaluate/intrinsic_dimension.hpp>
#include <eigenweave/evaluate/quality.hpp>
#include <eigenweave/io/report_json.hpp>

#include "cli/commands.hpp"
#include "cli/samples.hpp"

namespace eigenweave::cli {
namespace {

std::string summary_of(const io::Scores& scores) {
  std::string summary;
  for (const auto& [name, estimate] : scores.measures) {
    summary += text(name, std::string(27 - name.size(), ' '), estimate.value);
    if (estimate.standard_error > 0) summary += text(" +- ", estimate.standard_error);
    const bool is_global = name == "residual_variance" || name == "procrustes_disparity";
    summary += is_global ? "  (of straight distances, so a good unrolling raises it)\n" : "\n";
  }
  return summary;
}

// Our own tables have columns such as `cluster` after the axes.
void keep_axes(io::Dataset& embedding, const Job& job) {
  std::vector<std::string>& names = embedding.column_names;
  Index axes = 0;
  while (axes < std::ssize(names) && names[axes] == text("axis", axes + 1)) ++axes;
  if (axes == 0 || axes == std::ssize(names)) return;
  names.resize(axes);
  embedding.data = embedding.data.transposed().select(all_rows(axes), job).transposed();
}

// A lesser measure that does not apply to the input must not cost the user the main ones.
void add_if_possible(io::Scores& scores, const std::string& name, Workspace& workspace,
                     FunctionRef<Estimate()> measure) {
  try {
    scores.measures.emplace_back(name, measure());
  } catch (const InvalidInput& error) {
    workspace.note(text("no ", name, ": ", error.what()));
  }
}

}  // namespace

void score(const Arguments& arguments) {
  QualityOptions options;
  catalog::MethodOptions given = arguments.method_options;
  given.take("--neighbors", options.neighbors);
  given.take("--rows", options.rows);

  Workspace workspace(arguments);
  const io::Dataset samples = workspace.read(arguments.first);
  Job job(workspace.context());
  const Input input = prepared_input_of(samples, arguments, job);
  io::Scores scores;
  if (!arguments.second.file.empty()) {
    io::Dataset embedding = workspace.read(arguments.second);
    keep_axes(embedding, job);
    embedding.dropped_rows = samples.dropped_rows;  // It was made of the rows that were kept.
    check_rows_line_up(samples, embedding);
    const Quality quality = measure_quality(input, embedding.input(), options, job);
    scores = {.measures = {{"trustworthiness", quality.trustworthiness},
                           {"continuity", quality.continuity},
                           {"neighborhood_preservation", quality.neighborhood_preservation},
                           {"residual_variance", quality.residual_variance}},
              .counts = {{"neighbors", quality.neighbors}, {"scored_rows", quality.scored_rows}}};
    if (input.kind == InputKind::features) {
      add_if_possible(scores, "procrustes_disparity", workspace,
                      [&] { return Estimate{measure_disparity({.data = input.data}, embedding.input(), job)}; });
    }
    add_if_possible(scores, "intrinsic_dimension", workspace,
                    [&] { return measure_intrinsic_dimension(input, options, job); });
  } else {
    scores.measures.emplace_back("intrinsic_dimension", measure_intrinsic_dimension(input, options, job));
  }
  workspace.note_all(job.finish().notes);

  workspace.plan_text(arguments.report, [&] { return io::to_json(scores, workspace.notes()); });
  if (arguments.report != "-") workspace.plan_text("-", [&] { return summary_of(scores); });
  workspace.finish();
}

}  // namespace eigenweave::cli
