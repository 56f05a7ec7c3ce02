#include <eigenweave/algebra/elementwise.hpp>
#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>
#include <eigenweave/model/saving.hpp>

#include "cli/commands.hpp"
#include "cli/model_input.hpp"
#include "cli/samples.hpp"

namespace eigenweave::cli {
namespace {

std::vector<std::string> cells_for_rows(const io::Dataset& samples, char separator) {
  std::vector<std::string> cells;
  for (const std::string& name : samples.row_names) cells.push_back(io::csv_cell(name, separator));
  if (!cells.empty()) return cells;
  for (const Vertex row : samples.rows_in_file()) cells.push_back(std::to_string(row + 1));
  return cells;
}

std::string cell_for_label(const Labels& labels, Index row, char separator) {
  return separator + io::csv_cell(labels.names()[labels.class_of_row()[row]], separator);
}

void write_named_matches(io::OutputFile& file, const Matches& matches, const Views& views, char separator) {
  const bool labelled = !views.query.labels.empty();
  std::string header =
      labelled ? "query,rank,reference,score,query_label,reference_label\n" : "query,rank,reference,score\n";
  std::replace(header.begin(), header.end(), ',', separator);
  file.write(header);
  const std::vector<std::string> queries = cells_for_rows(views.query, separator);
  const std::vector<std::string> references = cells_for_rows(views.reference, separator);
  for (Index i = 0; i < matches.rows.rows(); ++i) {
    for (Index rank = 0; rank < matches.rows.cols(); ++rank) {
      const Vertex found = matches.rows(i, rank);
      std::string line = queries[i] + separator + std::to_string(rank + 1) + separator + references[found] + separator +
                         io::csv_number(matches.scores(i, rank));
      if (labelled)
        line +=
            cell_for_label(views.query.labels, i, separator) + cell_for_label(views.reference.labels, found, separator);
      file.write(line + '\n');
    }
  }
}

// The same four columns, with rows numbered from 1.
Array<double> as_numbers(const Matches& matches, const Views& views) {
  const std::vector<Vertex> queries = views.query.rows_in_file();
  const std::vector<Vertex> references = views.reference.rows_in_file();
  const Index count = matches.rows.cols();
  Array<double> numbers(matches.rows.rows() * count, 4);
  for (Index at = 0; at < numbers.rows(); ++at) {
    const std::array<Index, 3> places = {queries[at / count] + 1, at % count + 1,
                                         references[matches.rows.values()[at]] + 1};
    std::copy(places.begin(), places.end(), numbers.row(at).begin());
    numbers(at, 3) = matches.scores.values()[at];
  }
  return numbers;
}

void plan_matches(const Path& path, const Matches& matches, const Views& views, Workspace& workspace) {
  const io::MatrixFormat format = io::format_for(path);
  if (io::holds_text(path)) {
    workspace.plan(path, [&, format](io::OutputFile& file) {
      write_named_matches(file, matches, views, format == io::MatrixFormat::csv ? ',' : '\t');
    });
  } else {
    workspace.plan_matrix(path, {as_numbers(matches, views)});
  }
}

std::string summary_of(const Recognition& rates) {
  std::string summary = text("rank-1 ", rates.rank1(), "\nmean average precision ", rates.mean_average_precision);
  for (const auto& [false_accepts, rate] : rates.verification_rate) {
    summary += text("\nverification rate ", rate, " at a false accept rate of ", false_accepts);
  }
  return summary;
}

}  // namespace

void match(const Arguments& arguments) {
  MatchOptions options;
  RecognitionOptions measuring;
  catalog::MethodOptions given = arguments.method_options;
  given.take("--count", options.count);
  given.take("--score", options.score,
             {{"auto", Score::automatic}, {"cosine", Score::cosine}, {"euclidean", Score::euclidean}});
  given.take_switch("--paired", measuring.paired);
  measuring.score = options.score;

  Workspace workspace(arguments);
  const Archive model = io::read_archive(arguments.saved_model);
  const Fitted fitted = restore_cross_view(model);
  Views views = read_views(source_for_model(model, "query", arguments.first),
                           source_for_model(model, "reference", arguments.second), workspace);
  const bool labelled = !views.query.labels.empty();
  if (!labelled && (!arguments.report.empty() || !arguments.plot.empty() || measuring.paired)) {
    refuse(
        "--report, --plot and --paired are about recognition rates, which need --query-labels and --reference-labels");
  }
  if (labelled) drop_broken_pairs(views, measuring.paired, workspace);
  Job job(workspace.context());
  const auto project = [&](const Mapping& map, const std::string& view, const io::Dataset& samples) {
    Array<double> projected = map.transform(input_for_model(model, view, samples, workspace), job);
    if (!fitted.match_weights.empty()) scale_columns(projected.view(), fitted.match_weights);
    return Input{.data = std::move(projected), .labels = samples.labels};
  };
  const Input query = project(*fitted.mappings[0], "query", views.query);
  const Input reference = project(*fitted.mappings[1], "reference", views.reference);
  const Matches matches = best_matches(query, reference, options, job);
  const Recognition rates = labelled ? measure_recognition(query, reference, measuring, job) : Recognition();
  if (labelled) workspace.inform(summary_of(rates));
  workspace.note_all(job.finish().notes);

  plan_matches(or_standard_output(arguments.output), matches, views, workspace);
  workspace.plan_text(arguments.report, [&] { return io::to_json(rates, workspace.notes()); });
  workspace.plan_text(arguments.plot, [&] {
    return io::to_svg(io::recognition_panels({{fitted.report.method, rates}}));
  });
  workspace.finish();
}

}  // namespace eigenweave::cli
