#include <set>

#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/strings.hpp"
#include "io/table/records.hpp"

// Cell Ranger stores genes as rows. Its version 2 says "genes" where later ones say "features".

namespace eigenweave::io {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

Dataset named_cells(Data counts, Texts barcodes, Texts genes, const Texts& feature_types) {
  if (std::ssize(barcodes) != counts.rows() || std::ssize(genes) != counts.cols()) {
    refuse("names ", barcodes.size(), " cells and ", genes.size(), " features, and has counts for ", counts.rows(),
           " and ", counts.cols(), "; use the files of one run");
  }
  Dataset cells{.data = std::move(counts),
                .row_names = std::move(barcodes),
                .column_names = std::move(genes),
                .format = "Cell Ranger counts, cells as rows"};
  const std::set<std::string> types(feature_types.begin(), feature_types.end());
  if (types.size() > 1) {
    cells.notes.push_back("its features are of several types, and all are used: " +
                          listed({types.begin(), types.end()}));
  }
  return cells;
}

// Archives put a sample's name before each file's own, and may or may not keep the gzip.
std::vector<fs::path> files_ending(const fs::path& folder, const std::string& ending) {
  std::vector<fs::path> found;
  std::error_code unlisted;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unlisted)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && (name.ends_with(ending) || name.ends_with(ending + ".gz"))) found.push_back(name);
  }
  std::ranges::sort(found);
  const auto is_packed_copy = [](const fs::path& plain, const fs::path& other) { return other.stem() == plain; };
  found.erase(std::unique(found.begin(), found.end(), is_packed_copy), found.end());
  return found;
}

fs::path only_file(const fs::path& folder, const std::string& ending) {
  const std::vector<fs::path> found = files_ending(folder, ending);
  if (found.empty()) refuse("has Cell Ranger's matrix.mtx without its ", ending, "; add it, or name the matrix itself");
  if (found.size() > 1) refuse("has several files that end in ", ending, "; give each sample a folder of its own");
  return found.front();
}

// A line with fewer cells gives its last.
Texts column_of(std::string_view content, std::size_t position) {
  Texts texts;
  for (const Record& record : split_records(plain_text(content), '\t')) {
    const std::vector<Cell> cells = cells_of(record, '\t');
    texts.push_back(cells[std::min(position, cells.size() - 1)].unescaped());
  }
  return texts;
}

}  // namespace

Dataset read_cell_ranger(const Hdf5Node& file, const std::string& genome, const Job& job) {
  std::vector<Variable> matrices;
  for (const std::string& name : file.members()) {
    if (!file.find(name + "/barcodes")) continue;
    const Buffer<Index> shape = file[name]["shape"].numbers<Index>(job);
    if (shape.size() == 2) matrices.push_back({name, {shape[1], shape[0]}});
  }
  if (file.find("observation/matrix")) refuse("is a BIOM table; export it with 'biom convert --to-tsv'");
  if (file.find("row_attrs")) refuse("is a loom file; read it with anndata, and save it as .h5ad");
  if (matrices.empty()) refuse("is an HDF5 file, but not AnnData's or Cell Ranger's; save its matrix as .npy");
  const Variable chosen = *std::ranges::find(matrices, choose_variable(matrices, genome), &Variable::name);
  const Hdf5Node group = file[chosen.name];
  const auto types = group.find("features/feature_type");
  return named_cells(group.compressed_rows(chosen.shape[0], chosen.shape[1], job), group["barcodes"].texts(job),
                     group[group.find("features") ? "features/name" : "gene_names"].texts(job),
                     types ? types->texts(job) : Texts());
}

bool is_cell_ranger_folder(const fs::path& folder) { return !files_ending(folder, "matrix.mtx").empty(); }

Dataset read_cell_ranger_folder(const fs::path& folder, const Job& job) {
  const auto read_file = [&](const std::string& ending, const auto& parse) {
    const fs::path name = only_file(folder, ending);
    return naming_file(name, [&] { return parse(without_gzip(load_bytes(folder / name, job), job).view); });
  };
  const bool has_types = files_ending(folder, "genes.tsv").empty();
  auto [genes, types] = read_file(has_types ? "features.tsv" : "genes.tsv", [&](std::string_view content) {
    return std::pair(column_of(content, 1), has_types ? column_of(content, 2) : Texts());
  });
  Texts barcodes = read_file("barcodes.tsv", [](std::string_view content) { return column_of(content, 0); });
  Data counts =
      read_file("matrix.mtx", [&](std::string_view content) { return read_matrix_market(content, job).data; });
  if (types == genes) types.clear();
  return named_cells(counts.transposed(), std::move(barcodes), std::move(genes), types);
}

}  // namespace eigenweave::io
