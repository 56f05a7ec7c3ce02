#include "cli/workspace.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <utility>

#include <eigenweave/core/error.hpp>
#include <eigenweave/io/write.hpp>

#include "cli/terminal.hpp"
#include "io/strings.hpp"

namespace eigenweave::cli {
namespace {

bool same_file(const Path& a, const Path& b) {
  std::error_code error;
  if (a.empty() || b.empty() || io::OutputFile::is_direct(a)) return false;
  const auto resolved = [&](const Path& path) { return weakly_canonical(absolute(path, error), error); };
  return equivalent(a, b, error) || (resolved(a) == resolved(b) && !error);
}

io::OutputFile& open_output(std::list<io::OutputFile>& files, const Path& path) {
  if (io::OutputFile::is_direct(path)) return files.emplace_back(path);  // It may wait for a reader.
  const DeferredInterrupt until_listed;
  remove_on_interrupt(files.emplace_back(path).draft());
  return files.back();
}

void check_outputs(const Arguments& given) {
  if (!given.plot.empty() && !io::OutputFile::is_direct(given.plot) && io::extension_of(given.plot) != ".svg") {
    refuse("--plot is ", given.plot.string(), "; pictures are SVG, so end its name in .svg");
  }
  std::vector<Path> used = {given.first.file,    given.first.labels, given.second.file,
                            given.second.labels, given.saved_model,  given.pair_weights};
  used.insert(used.end(), given.more_views.begin(), given.more_views.end());
  used.insert(used.end(), given.view_labels.begin(), given.view_labels.end());
  if (std::count(used.begin(), used.end(), "-") > 1) refuse("only one input can be standard input");
  for (const Path& output :
       {given.output, given.distances, given.weights, given.loadings, given.model, given.report, given.plot}) {
    for (const Path& other : used) {
      if (same_file(output, other))
        refuse(output.string(), " is named twice, and would be overwritten; choose another");
    }
    used.push_back(output);
    std::list<io::OutputFile> trial;
    if (!output.empty() && !io::OutputFile::is_direct(output)) open_output(trial, output);
  }
}

}  // namespace

Workspace::Workspace(const Arguments& arguments) : arguments_(&arguments), context_(arguments.context) {
  check_outputs(arguments);
  if (!arguments.quiet && on_terminal()) context_.progress = show_progress;
}

io::Dataset Workspace::read(const Source& source) {
  io::ReadOptions reading = source.reading;
  const std::string column = source.labels.empty() ? "" : std::exchange(reading.table.label_column, "");
  io::Dataset samples = io::read(source.file, reading, context_);
  if (!source.labels.empty()) samples.labels = read_labels(source.labels, column, samples);
  const std::vector<std::string>& classes = samples.labels.names();
  if (std::ranges::find(classes, io::no_label) != classes.end()) {
    samples.notes.push_back(text("rows without a label form the class ", io::shown(io::no_label)));
  }
  const std::string name = source.file == "-" ? "standard input" : source.file.string();
  inform(text(name, ": ", io::counted(samples.data.rows(), "row"), ", ", io::counted(samples.data.cols(), "column"),
              samples.labels.empty() ? "" : ", " + io::counted(samples.labels.classes(), "label"), " (", samples.format,
              ')'));
  for (const std::string& message : samples.notes) note(text(name, ": ", message));
  return samples;
}

// A table of metadata that is there only for --color-by gives no labels.
Labels Workspace::read_labels(const Path& file, const std::string& column, const io::Dataset& samples) const {
  try {
    return io::read_labels(file, column, samples, context_);
  } catch (const InvalidInput&) {
    const std::string& colours = arguments_->color_by;
    if (!column.empty() || colours.empty() || colours == "row" || column_called(samples, colours)) throw;
    io::read_labels(file, colours, samples, context_);  // So that a file which serves neither is refused.
    return {};
  }
}

void Workspace::inform(const std::string& lines) const {
  if (is_talkative()) say(lines);
}

bool Workspace::is_talkative() const { return arguments_->verbose || (on_terminal() && !arguments_->quiet); }

Report Workspace::present(Report report) const {
  inform(report.summary());
  for (const std::string& message : report.notes) {
    if (!is_talkative() && !arguments_->quiet) say("note: " + message);
  }
  report.notes.insert(report.notes.begin(), notes_.begin(), notes_.end());
  return report;
}

void Workspace::note(const std::string& message) {
  notes_.push_back(message);
  if (!arguments_->quiet) say("note: " + message);
}

void Workspace::note_all(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) note(message);
}

void Workspace::plan(const Path& path, std::function<void(io::OutputFile&)> write) {
  if (!path.empty()) planned_.emplace_back(path, std::move(write));
}

void Workspace::plan_text(const Path& path, std::function<std::string()> make) {
  plan(path, [make = std::move(make)](io::OutputFile& file) { file.write(make()); });
}

void Workspace::plan_matrix(const Path& path, io::Dataset matrix) {
  for (const io::ExtraColumn& extra : matrix.extras) {
    if (path.empty() || io::holds_text(path)) break;
    note(text("the column ", extra.name, " is not written to ", path.string(), "; .csv and .tsv hold it"));
  }
  plan(path,
       [this, matrix = std::move(matrix)](io::OutputFile& file) { io::write(file, matrix, arguments_->context); });
}

void Workspace::finish() {
  erase_progress();
  // What a stream was sent cannot be taken back, so streams follow the drafts.
  std::stable_partition(planned_.begin(), planned_.end(),
                        [](const auto& output) { return !io::OutputFile::is_direct(output.first); });
  const HeldBrokenPipe broken_pipe;
  std::list<io::OutputFile> files;
  for (const auto& [path, write] : planned_) {
    io::OutputFile& file = open_output(files, path);
    try {
      write(file);
      file.flush();
    } catch (const Error&) {
      // A reader such as `head` has had enough, which is no reason to lose the files.
      if (!file.draft().empty() || !HeldBrokenPipe::happened()) throw;
    }
  }
  files.remove_if([](const io::OutputFile& file) { return file.draft().empty(); });
  const DeferredInterrupt all_or_none;
  for (io::OutputFile& file : files) file.commit();
  for (const io::OutputFile& file : files) inform("wrote " + file.path().string());
}

std::optional<Index> column_called(const io::Dataset& samples, const std::string& key) {
  const auto& names = samples.column_names;
  const auto named = std::ranges::find(names, key);
  const Index column = named != names.end() ? named - names.begin() : io::parse_count(key).value_or(0) - 1;
  return column >= 0 && column < samples.data.cols() ? std::optional(column) : std::nullopt;
}

void add_extra_columns(io::Dataset& table, const Annotations& annotations, std::span<const Vertex> pieces) {
  const auto add_numbers = [&](const char* name, std::span<const Vertex> numbers) {
    if (numbers.empty()) return;
    std::vector<double>& values = table.extras.emplace_back(io::ExtraColumn{name, {}}).values;
    for (const Vertex number : numbers) values.push_back(number < 0 ? NAN : number + 1.0);
  };
  if (!annotations.pseudotime.empty()) table.extras.push_back({"pseudotime", annotations.pseudotime});
  add_numbers("cluster", annotations.clusters);
  add_numbers("piece", pieces);
}

std::vector<std::string> names_or_numbers(const io::Dataset& samples) {
  if (!samples.row_names.empty()) return samples.row_names;
  std::vector<std::string> numbers;
  for (const Vertex row : samples.rows_in_file()) numbers.push_back(std::to_string(row + 1));
  return numbers;
}

io::Dataset as_axes(ConstView coordinates, const io::Dataset& samples) {
  io::Dataset axes{.data = Array<double>(coordinates),
                   .row_names = samples.row_names,
                   .labels = samples.labels,
                   .dropped_rows = samples.dropped_rows,
                   .extras = samples.extras};
  for (Index j = 0; j < coordinates.cols; ++j) axes.column_names.push_back(text("axis", j + 1));
  return axes;
}

}  // namespace eigenweave::cli
