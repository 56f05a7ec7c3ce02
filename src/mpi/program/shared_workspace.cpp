#include "mpi/program/shared_workspace.hpp"

#include <numeric>

#include "io/formats.hpp"
#include "io/strings.hpp"

namespace eigenweave::mpi {
namespace {

cli::Arguments for_rank(cli::Arguments arguments, const Communicator& ranks) {
  if (!arguments.plot.empty() || !arguments.distances.empty() || !arguments.root.empty() ||
      !arguments.color_by.empty() || !arguments.pair_weights.empty()) {
    refuse("--plot, --color-by, --distances, --root and --pair-weights need the rows on one machine");
  }
  if (const io::MatrixFormat format = io::format_for(cli::or_standard_output(arguments.output));
      format != io::MatrixFormat::npy && !io::holds_text(cli::or_standard_output(arguments.output))) {
    refuse("ranks write .npy, .csv or .tsv, and --output is ", arguments.output.string());
  }
  arguments.context.threads = ranks.threads_for(arguments.context.threads);
  if (ranks.own() == 0) return arguments;
  arguments.output = arguments.model = arguments.report = cli::Path();
  arguments.quiet = true;
  arguments.verbose = false;
  return arguments;
}

}  // namespace

SharedWorkspace::SharedWorkspace(const cli::Arguments& arguments, const Communicator& ranks)
    : ranks_(&ranks), arguments_(for_rank(arguments, ranks)), workspace_(arguments_) {
  ranks.meet();
}

io::Dataset SharedWorkspace::read(const cli::Source& source) {
  std::error_code error;
  if (io::extension_of(arguments_.output) == ".npy" &&
      equivalent(absolute(arguments_.output).parent_path(), source.file, error)) {
    refuse(arguments_.output.string(), " would be among the shards of the input; write it to another folder");
  }
  io::ReadOptions reading = source.reading;
  const std::string column = source.labels.empty() ? "" : std::exchange(reading.table.label_column, "");
  io::Dataset samples = io::read_share(source.file, {ranks_->own(), ranks_->size()}, reading, context());
  const Index rows = ranks_->sum(samples.data.rows());
  if (!source.labels.empty()) {
    if (!samples.row_names.empty())
      refuse("ranks do not join --labels to named rows; give the column of obs with --label-column");
    std::vector<Vertex> own(samples.data.rows());
    std::iota(own.begin(), own.end(), static_cast<Vertex>(ranks_->sum_before(samples.data.rows())));
    samples.labels = io::read_labels(source.labels, column, {.data = Dense<double>{ones(rows)}}, context()).select(own);
  }
  workspace_.inform(text(source.file.string(), ": ", io::counted(rows, "row"), ", ",
                         io::counted(samples.data.cols(), "column"), " (", samples.format, ") on ",
                         io::counted(ranks_->size(), "rank")));
  return samples;
}

void SharedWorkspace::plan(const cli::Path& path, std::function<void(io::OutputFile&)> write) {
  if (ranks_->own() == 0) workspace_.plan(path, std::move(write));
}

void SharedWorkspace::plan_rows(const cli::Path& path, const io::Dataset& rows) {
  const Index in_all = ranks_->sum(rows.data.rows());
  std::string& bytes = bytes_.emplace();
  io::write_rows_of(
      io::format_for(path), [&](std::string_view more) { bytes += more; }, rows,
      ranks_->own() == 0 ? std::optional(in_all) : std::nullopt, Job(context()));
  plan(path, [this](io::OutputFile& file) { relay(&file); });
}

// A little at a time, so that the first rank never holds another's rows.
void SharedWorkspace::relay(io::OutputFile* file) const {
  constexpr Index most = Index{1} << 23;
  const auto own_size = static_cast<double>(bytes_->size());
  std::string arrived(file != nullptr ? most : 0, '\0');
  for (Index sender = 0; const double size : ranks_->gather({&own_size, 1})) {
    for (Index done = 0; done < static_cast<Index>(size); done += most) {
      const Index count = std::min(most, static_cast<Index>(size) - done);
      std::vector<Index> to_each(ranks_->size(), 0);
      std::vector<Index> from_each(ranks_->size(), 0);
      to_each[0] = sender == ranks_->own() ? count : 0;
      from_each[sender] = file != nullptr ? count : 0;
      ranks_->exchange(bytes_->data() + (to_each[0] > 0 ? done : 0), to_each, arrived.data(), from_each, 1);
      if (file != nullptr) file->write(std::string_view(arrived).substr(0, count));
    }
    ++sender;
  }
}

void SharedWorkspace::finish() {
  ranks_->meet();
  if (ranks_->own() > 0 && bytes_) relay(nullptr);
  workspace_.finish();
}

}  // namespace eigenweave::mpi
