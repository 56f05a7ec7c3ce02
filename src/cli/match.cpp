#include <eigenweave/evaluate/recognition.hpp>
#include <eigenweave/io/model_file.hpp>
#include <eigenweave/io/report_json.hpp>
#include <eigenweave/io/write.hpp>

#include "cli/commands.hpp"
#include "cli/samples.hpp"
#include "cli/saved_gallery.hpp"
#include "cli/views.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

std::vector<std::string> cells_for_rows(const io::Dataset& samples, char separator) {
  std::vector<std::string> cells = names_or_numbers(samples);
  for (std::string& cell : cells) cell = io::csv_cell(cell, separator);
  return cells;
}

std::string cell_for_label(const Labels& labels, Index row, char separator) {
  return separator + io::csv_cell(labels.names()[labels.class_of_row()[row]], separator);
}

void write_named_matches(io::OutputFile& file, const PlainMatches& matches, const Views& views, char separator) {
  const bool labelled = !views[0].labels.empty();
  std::string header =
      labelled ? "query,rank,reference,score,query_label,reference_label\n" : "query,rank,reference,score\n";
  std::replace(header.begin(), header.end(), ',', separator);
  file.write(header);
  const std::vector<std::string> queries = cells_for_rows(views[0], separator);
  const std::vector<std::string> references = cells_for_rows(views[1], separator);
  for (Index i = 0; i < matches.rows.rows(); ++i) {
    for (Index rank = 0; rank < matches.rows.cols(); ++rank) {
      const Vertex found = matches.rows(i, rank);
      std::string line = queries[i] + separator + std::to_string(rank + 1) + separator + references[found] + separator +
                         io::csv_number(matches.scores(i, rank));
      if (labelled)
        line += cell_for_label(views[0].labels, i, separator) + cell_for_label(views[1].labels, found, separator);
      file.write(line + '\n');
    }
  }
}

// The same four columns, with rows numbered from 1.
Array<double> as_numbers(const PlainMatches& matches, const Views& views) {
  const std::vector<Vertex> queries = views[0].rows_in_file();
  const std::vector<Vertex> references = views[1].rows_in_file();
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

void plan_matches(const Path& path, const PlainMatches& matches, const Views& views, Workspace& workspace) {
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

std::array<Index, 2> views_called(const std::string& words, const SavedModel& model) {
  model.expect_several_views("match");
  if (words.empty()) return {0, 1};
  const std::size_t comma = words.find(',');
  if (comma == std::string::npos)
    refuse("--views is ", io::shown(words), "; give those of QUERY and REFERENCE, such as 2,1");
  return {model.view_called(words.substr(0, comma), "--views"), model.view_called(words.substr(comma + 1), "--views")};
}

}  // namespace

void match(const Arguments& arguments) {
  MatchOptions options{.score = score_of(arguments)};
  RecognitionOptions measuring;
  catalog::MethodOptions given = arguments.method_options;
  given.take("--count", options.count);
  given.take_switch("--paired", measuring.paired);

  Workspace workspace(arguments);
  const SavedModel model(arguments.saved_model);
  const auto [query_view, reference_view] = views_called(arguments.view, model);
  const std::vector<Source> sources = view_sources(arguments);
  const bool is_prepared = io::is_archive(sources[1].file);
  Views views{workspace.read(model.source_for(query_view, sources[0]))};
  views.push_back(is_prepared ? read_gallery(sources[1].file, model, reference_view, options.score)
                              : workspace.read(model.source_for(reference_view, sources[1])));

  settle_labels(views, sources, workspace);
  const bool labelled = !views[0].labels.empty();
  const bool is_scored = labelled || measuring.paired == true;
  if (!is_scored && (!arguments.report.empty() || !arguments.plot.empty())) {
    refuse(
        "--report and --plot are about recognition rates, which need --query-labels and --reference-labels, or "
        "--paired yes");
  }
  const auto by_name = is_scored && !labelled ? classes_by_name(views) : std::nullopt;
  if (by_name) measuring.paired = false;  // Every reference row stays a candidate, with a partner or without.

  if (is_scored) drop_broken_pairs(views, measuring.paired, workspace);

  Job job(workspace.context());
  Input query = model.for_matching(query_view, views[0], workspace, job);
  Input reference = is_prepared ? views[1].input() : model.for_matching(reference_view, views[1], workspace, job);
  options.score = model.score(options.score);
  const PlainMatches matches = best_matches(query, reference, options, job);
  if (by_name) {
    query.labels = by_name->front();
    reference.labels = by_name->back();
  } else if (is_scored && !labelled && pair_up(query, reference, true)) {
    query.labels = reference.labels = Labels::from(all_rows(query.rows()));
  }

  measuring.score = options.score;
  const Recognition rates = is_scored ? measure_recognition(query, reference, measuring, job) : Recognition();
  if (is_scored) workspace.inform(summary_of(rates));
  workspace.note_all(job.finish().notes);

  plan_matches(or_standard_output(arguments.output), matches, views, workspace);
  workspace.plan_text(arguments.report, [&] { return io::to_json(rates, workspace.notes()); });
  workspace.plan_text(arguments.plot, [&] {
    return io::to_svg(io::recognition_panels({{model.fitted().report.method, rates}}));
  });
  workspace.finish();
}

}  // namespace eigenweave::cli
