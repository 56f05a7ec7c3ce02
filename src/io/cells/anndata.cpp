#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/strings.hpp"

// AnnData's layout from version 0.7 on: https://anndata.readthedocs.io/en/stable/fileformat-prose.html

namespace eigenweave::io {
namespace {

using Texts = std::vector<std::string>;

std::string text_attribute(const Hdf5Node& node, const std::string& name, const Job& job) {
  const auto attribute = node.attribute(name);
  return attribute ? joined(attribute->texts(job)) : "";
}

Texts plain_column(const Hdf5Node& array, const Job& job) {
  return array.holds_text() ? array.texts(job) : labels_from_numbers(array.numbers<double>(job));
}

// pandas' types that allow missing values are stored with a mask.
Texts nullable_column(const Hdf5Node& column, const Job& job) {
  if (!column.is_group()) return plain_column(column, job);
  Texts texts = plain_column(column["values"], job);
  const Buffer<Vertex> missing = column["mask"].numbers<Vertex>(job);
  for (std::size_t i = 0; i < std::min(texts.size(), missing.size()); ++i) {
    if (missing[i] != 0) texts[i] = no_label;
  }
  return texts;
}

Texts categorical_column(const Hdf5Node& codes, const Hdf5Node& categories, const Job& job) {
  const Texts names = nullable_column(categories.within({}), job);
  Texts texts;
  for (const Vertex code : codes.numbers<Vertex>(job)) {
    if (code >= std::ssize(names)) refuse("is damaged: ", shown(codes.name()), " has a code without a category");
    texts.emplace_back(code < 0 ? no_label : names[code]);
  }
  return texts;
}

Texts column_of(const Hdf5Node& frame, const std::string& name, const Job& job) {
  const Hdf5Node column = frame[name];
  if (const auto categories = frame.find("__categories/" + name)) return categorical_column(column, *categories, job);
  if (const auto codes = column.find("codes")) return categorical_column(*codes, column["categories"], job);
  return nullable_column(column, job);
}

Hdf5Node frame_at(const Hdf5Node& file, const std::string& path) {
  Hdf5Node frame = file[path];
  if (!frame.is_group()) refuse("was written by anndata before 0.7; read it and write it again with a newer one");
  return frame;
}

Texts index_of(const Hdf5Node& frame, const Job& job) {
  return column_of(frame, text_attribute(frame, "_index", job), job);
}

Texts obs_column(const Hdf5Node& obs, const std::string& name, const Job& job) {
  Texts columns = obs.members();
  std::erase_if(columns, [](const std::string& member) { return member == "_index" || member == "__categories"; });
  if (std::ranges::find(columns, name) != columns.end()) return column_of(obs, name, job);
  refuse_column(name, columns);
}

// Empty for what is not a matrix, such as a data frame.
std::vector<Index> shape_of(const Hdf5Node& matrix, const Job& job) {
  if (!matrix.is_group()) return matrix.shape();
  const auto shape = matrix.attribute("shape");
  const Buffer<Index> lengths = shape ? shape->numbers<Index>(job) : Buffer<Index>();
  return lengths.size() == 2 ? std::vector(lengths.begin(), lengths.end()) : std::vector<Index>();
}

std::vector<Variable> matrices_in(const Hdf5Node& file, const Job& job) {
  Texts paths = {"X", "raw/X"};
  for (const std::string folder : {"layers", "obsm", "obsp"}) {
    const auto group = file.find(folder);
    for (const std::string& name : group ? group->members() : Texts()) paths.push_back(folder + '/' + name);
  }
  std::vector<Variable> matrices;
  for (const std::string& path : paths) {
    const auto node = file.find(path);
    if (node && !shape_of(*node, job).empty()) matrices.push_back({path, shape_of(*node, job)});
  }
  return matrices;
}

std::string chosen_matrix(const Hdf5Node& file, const std::string& variable, const Job& job) {
  return choose_variable(matrices_in(file, job), variable.empty() && file.find("X") ? "X" : variable);
}

Data read_matrix(const Hdf5Node& whole, std::optional<RowWindow> window, const Job& job) {
  const Hdf5Node matrix = whole.within(window);
  if (!matrix.is_group()) return matrix.matrix(job);
  const std::vector<Index> shape = shape_of(matrix, job);
  const std::string layout = text_attribute(matrix, "encoding-type", job);
  if (layout == "csr_matrix") return matrix.compressed_rows(shape[0], shape[1], job);
  if (layout != "csc_matrix") refuse("holds ", shown(matrix.name()), " in the unknown form ", shown(layout));
  if (window) refuse("holds ", shown(matrix.name()), " by columns, so no row can be read alone; save its tocsr()");
  const Sparse by_column = matrix.compressed_rows(shape[1], shape[0], job);
  job.require_memory(static_cast<double>(by_column.entries()) * (sizeof(double) + sizeof(Vertex)),
                     "turning columns into rows", "save the matrix's tocsr()");
  return transposed(by_column);
}

Texts one_for_each(Index count, Texts texts, std::string_view what) {
  if (std::ssize(texts) != count) refuse("is damaged: it has ", texts.size(), ' ', what, " where ", count, " belong");
  return texts;
}

}  // namespace

bool is_anndata(const Hdf5Node& file) { return file.find("obs") && file.find("var"); }

Index count_cells(const Hdf5Node& file, const std::string& variable, const Job& job) {
  return shape_of(file[chosen_matrix(file, variable, job)], job).front();
}

Dataset read_anndata(const Hdf5Node& file, const std::string& variable, const std::string& label_column, const Job& job,
                     std::optional<RowWindow> window) {
  const Hdf5Node obs = frame_at(file, "obs").within(window);
  const std::string path = chosen_matrix(file, variable, job);
  Texts labels = label_column.empty() ? Texts() : obs_column(obs, label_column, job);
  Dataset cells{.data = read_matrix(file[path], window, job), .format = "AnnData " + shown(path)};
  cells.row_names = one_for_each(cells.data.rows(), index_of(obs, job), "names of cells");
  if (!label_column.empty()) cells.labels = Labels(one_for_each(cells.data.rows(), std::move(labels), "labels"));
  if (!path.starts_with("obs")) {
    const Hdf5Node genes = frame_at(file, path == "raw/X" ? "raw/var" : "var");
    cells.column_names = one_for_each(cells.data.cols(), index_of(genes, job), "names of genes");
  }
  return cells;
}

LabelList labels_from_anndata(const Hdf5Node& file, const std::string& column, const Job& job) {
  const Hdf5Node obs = frame_at(file, "obs");
  LabelList list{obs_column(obs, column, job)};
  list.row_names = one_for_each(std::ssize(list.labels), index_of(obs, job), "names of cells");
  return list;
}

}  // namespace eigenweave::io
