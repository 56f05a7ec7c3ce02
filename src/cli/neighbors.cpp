#include <eigenweave/graph/edge_rules.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>

#include "catalog/neighborhood.hpp"
#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "io/formats.hpp"

namespace eigenweave::cli {
namespace {

Sparse as_matrix(const Neighbors& found, const Job& job) {
  return build_rows(found.rows(), found.cols, job, [&](Index row, std::vector<Entry>& entries, int /*worker*/) {
    for (Index at = found.starts[row]; at < found.starts[row + 1]; ++at)
      entries.push_back({found.columns[at], found.values[at]});
    sort_by_column(entries);
  });
}

// Only a given graph can leave a row short.
View<const Vertex> row_numbers(const Neighbors& found, Index count) {
  for (Index row = 0; row < found.rows(); ++row) {
    if (found.length_of(row) == count) continue;
    refuse("row ", row + 1, " (counting from 1) has only ", found.length_of(row), " of ", count,
           " neighbors; lower -k, or write .npz or .mtx");
  }
  return {found.columns.data(), found.rows(), count};
}

io::Dataset as_table(View<const Vertex> numbers, const io::Dataset& samples) {
  io::Dataset table{.data = Array<double>(numbers), .row_names = samples.row_names};
  for (Index rank = 1; rank <= numbers.cols; ++rank) table.column_names.push_back(text("neighbor", rank));
  return table;
}

}  // namespace

void neighbors(const Arguments& arguments) {
  Neighborhood rule;
  catalog::MethodOptions given = arguments.method_options;
  catalog::take_neighborhood(rule, given);

  Workspace workspace(arguments);
  const io::Dataset samples = workspace.read(arguments.first);
  Job job(workspace.context());
  job.report().method = "neighbors";
  job.stage("input");
  const Samples points(prepared_input_of(samples, arguments, job), job);
  rule.neighbors = rule.neighbors.value_or(std::min(Neighborhood::default_neighbors, points.rows() - 1));
  rule.check_rows(points.rows());
  job.stage("neighbors");
  const Neighbors found = rule(Finder(points, job));
  const Report report = workspace.present(job.finish());

  const Path output = or_standard_output(arguments.output);
  const io::MatrixFormat format = io::format_for(output);
  if (format == io::MatrixFormat::npz || format == io::MatrixFormat::mtx) {
    workspace.plan_matrix(output, {.data = as_matrix(found, job)});
  } else if (const View<const Vertex> numbers = row_numbers(found, *rule.neighbors); format == io::MatrixFormat::npy) {
    workspace.plan(output, [&found, numbers](io::OutputFile& file) {
      file.write(io::npy_header("<i4", {numbers.rows, numbers.cols}));
      file.write(io::bytes_of(std::span(found.columns)));
    });
  } else {
    workspace.plan_matrix(output, as_table(numbers, samples));
  }
  workspace.plan_text(arguments.report, [&] { return io::to_json(report); });
  workspace.finish();
}

}  // namespace eigenweave::cli
