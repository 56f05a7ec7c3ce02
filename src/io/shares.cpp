// Reading one share of the rows, for processes that hold only theirs.

#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

using Path = std::filesystem::path;

bool is_shard(const Path& file) { return extension_of(file) == ".npy" || extension_of(file) == ".h5ad"; }

std::vector<Path> shards_at(const Path& path) {
  if (!is_directory(path)) {
    if (!is_shard(path)) refuse("cannot be read in shares; save it as .npy or .h5ad");
    return {path};
  }
  std::vector<Path> shards;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    const Path& file = entry.path();
    if (is_shard(file) && !file.filename().string().starts_with('.')) shards.push_back(file);
  }
  if (shards.empty()) refuse("is a folder with no .npy or .h5ad file");
  std::ranges::sort(shards, [](const Path& a, const Path& b) { return naturally_before(a.string(), b.string()); });
  return shards;
}

Hdf5Node open_anndata(const Path& shard) {
  Hdf5Node file = Hdf5Node::open(shard);
  if (!is_anndata(file)) refuse("is an HDF5 file without AnnData's obs and var");
  return file;
}

Index count_rows(const Path& shard, const ReadOptions& options, const Job& job) {
  if (extension_of(shard) == ".h5ad") return count_cells(open_anndata(shard), options.variable, job);
  return parse_npy(load_bytes(shard, job)).axes.front().length;
}

Dataset read_window(const Path& shard, RowWindow window, const ReadOptions& options, const Job& job) {
  if (extension_of(shard) == ".h5ad") {
    return read_anndata(open_anndata(shard), options.variable, options.table.label_column, job, window);
  }
  if (!options.variable.empty() || !options.table.label_column.empty()) {
    refuse("is one plain array, so --variable and --label-column do not apply");
  }
  return {.data = parse_npy(load_bytes(shard, job)).rows_in(window, job), .format = "NumPy array"};
}

// By halves, so that a row is copied only a few times however many shards there are.
Dataset stacked(std::span<Dataset> parts, const Job& job) {
  if (parts.size() == 1) return std::move(parts.front());
  Dataset top = stacked(parts.first(parts.size() / 2), job);
  const Dataset bottom = stacked(parts.subspan(parts.size() / 2), job);
  top.data = top.data.followed_by(bottom.data, job);
  top.row_names.insert(top.row_names.end(), bottom.row_names.begin(), bottom.row_names.end());
  top.labels = top.labels.numbered_with(bottom.labels).followed_by(bottom.labels.numbered_with(top.labels));
  return top;
}

void refuse_other_options(ReadOptions options) {
  options.table.label_column.clear();
  refuse_table_options(options.table);
  if (options.transpose || options.images != ImageOptions{} || options.precomputed != InputKind::features) {
    refuse("is read in shares, so these do not apply: --transpose, --precomputed, --grey, --resize, --image-shape");
  }
}

}  // namespace

Dataset read_share(const Path& path, Share share, const ReadOptions& options, const Context& context) {
  if (share.number < 0 || share.number >= share.of) refuse("there is no share ", share.number, " of ", share.of);
  Job job(context);
  job.stage("reading");
  const std::vector<Path> shards = naming_file(path, [&] {
    refuse_other_options(options);
    return shards_at(path);
  });
  std::vector<Index> starts = {0};
  for (const Path& shard : shards) {
    starts.push_back(starts.back() + naming_file(shard, [&] { return count_rows(shard, options, job); }));
  }
  if (starts.back() < share.of)
    refuse(path.string(), ": has ", counted(starts.back(), "row"), " for ", counted(share.of, "share"));

  const Index begin = starts.back() * share.number / share.of;
  const Index end = starts.back() * (share.number + 1) / share.of;
  // Every share is held to the first row of all, so that they agree with each other.
  const Index leader = std::ranges::upper_bound(starts, 0) - starts.begin() - 1;
  const Dataset first = naming_file(shards[leader], [&] { return read_window(shards[leader], {0, 1}, options, job); });
  std::vector<Dataset> parts;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Index top = std::max(begin, starts[i]);
    const Index count = std::min(end, starts[i + 1]) - top;
    if (count <= 0) continue;
    naming_file(shards[i], [&] {
      const Dataset& part = parts.emplace_back(read_window(shards[i], {top - starts[i], count}, options, job));
      if (part.data.cols() != first.data.cols() || part.column_names != first.column_names ||
          part.format != first.format) {
        refuse("has other columns than ", shards[leader].filename().string(),
               "; shards must be alike but for their rows");
      }
    });
  }
  return stacked(parts, job);
}

}  // namespace eigenweave::io
