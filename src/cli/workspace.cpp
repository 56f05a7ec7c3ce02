#include "cli/workspace.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <list>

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

void check_outputs(const Arguments& given) {
  if (!given.plot.empty() && !io::OutputFile::is_direct(given.plot) && io::extension_of(given.plot) != ".svg") {
    refuse("--plot is ", given.plot.string(), "; pictures are SVG, so end its name in .svg");
  }
  std::vector<Path> used = {given.first.file, given.first.labels, given.second.file, given.second.labels,
                            given.saved_model};
  if (std::count(used.begin(), used.end(), "-") > 1) refuse("only one input can be standard input");
  for (const Path& output : {given.output, given.distances, given.model, given.report, given.plot}) {
    for (const Path& other : used) {
      if (same_file(output, other))
        refuse(output.string(), " is named twice, and would be overwritten; choose another");
    }
    used.push_back(output);
    if (!output.empty() && !io::OutputFile::is_direct(output)) const io::OutputFile trial(output);
  }
}

// The BLAS is whichever the system provides, so its call is looked up rather than linked.
void set_blas_threads(int threads) {
  for (const char* name : {"openblas_set_num_threads", "MKL_Set_Num_Threads"}) {
    if (void* call = dlsym(RTLD_DEFAULT, name)) reinterpret_cast<void (*)(int)>(call)(threads);
  }
}

}  // namespace

Workspace::Workspace(const Arguments& arguments) : arguments_(&arguments), context_(arguments.context) {
  check_outputs(arguments);
  if (context_.threads > 0) set_blas_threads(context_.threads);
  if (!arguments.quiet && on_terminal()) context_.progress = show_progress;
}

io::Dataset Workspace::read(const Source& source) {
  io::Dataset samples = io::read(source.file, source.reading, context_);
  if (!source.labels.empty()) {
    if (!source.reading.table.label_column.empty()) refuse("labels come from --label-column or from a file, not both");
    samples.labels = io::read_labels(source.labels, samples, context_);
  }
  const std::string name = source.file == "-" ? "standard input" : source.file.string();
  inform(text(name, ": ", io::counted(samples.data.rows(), "row"), ", ", io::counted(samples.data.cols(), "column"),
              samples.labels.empty() ? "" : ", " + io::counted(samples.labels.classes(), "label"), " (", samples.format,
              ')'));
  for (const std::string& message : samples.notes) note(text(name, ": ", message));
  return samples;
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
  Context context = arguments_->context;
  context.progress = [](const Progress& /*progress*/) { DeferredInterrupt::check(); };
  plan(path, [matrix = std::move(matrix), context](io::OutputFile& file) { io::write(file, matrix, context); });
}

void Workspace::finish() {
  erase_progress();
  const auto streams = std::stable_partition(
      planned_.begin(), planned_.end(), [](const auto& output) { return !io::OutputFile::is_direct(output.first); });
  {
    const DeferredInterrupt deferred;
    std::list<io::OutputFile> files;
    for (const auto& [path, write] : std::span(planned_.begin(), streams)) {
      write(files.emplace_back(path));
      files.back().flush();
      DeferredInterrupt::check();
    }
    for (io::OutputFile& file : files) file.commit();
    for (const io::OutputFile& file : files) inform("wrote " + file.path().string());
  }
  // Streams come last: a reader such as `head` may end the program, or keep it waiting.
  for (const auto& [path, write] : std::span(streams, planned_.end())) {
    io::OutputFile stream(path);
    write(stream);
    stream.commit();
  }
}

io::Dataset as_axes(ConstView coordinates, const io::Dataset& samples) {
  io::Dataset axes{.data = Array<double>(coordinates), .row_names = samples.row_names};
  for (Index j = 0; j < coordinates.cols; ++j) axes.column_names.push_back(text("axis", j + 1));
  return axes;
}

}  // namespace eigenweave::cli
