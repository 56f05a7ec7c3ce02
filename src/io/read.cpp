#include <eigenweave/io/read.hpp>

#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/pairwise/pairwise.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

bool holds_variables(Format format) {
  return format == Format::npz || format == Format::matlab || format == Format::hdf5;
}

void refuse_idle_options(Format format, const ReadOptions& options) {
  if (!options.variable.empty() && !holds_variables(format)) {
    refuse("--variable applies to MATLAB, .npz and HDF5 files only");
  }
  TableOptions idle = options.table;
  if (holds_variables(format)) idle.label_column.clear();
  if (options.precomputed != InputKind::features) idle.drop_incomplete = false;
  if (format != Format::text) refuse_table_options(idle);
}

// What is given, and otherwise what the recipe says.
ImageOptions image_options(const ReadOptions& options) {
  const ImageOptions& given = options.images;
  const ImageOptions& trained = options.recipe.images;
  return {given.grey || trained.grey, given.resize ? given.resize : trained.resize, given.shape};
}

Dataset read_hdf5(const Content& content, const ReadOptions& options, const Job& job) {
  const Hdf5Node file = Hdf5Node::open(content.path);
  if (is_anndata(file)) return read_anndata(file, options.variable, options.table.label_column, job);
  if (!options.table.label_column.empty()) refuse("has no columns of labels; give a table of them with --labels");
  return read_cell_ranger(file, options.variable, job);
}

Dataset read_as_stored(const Content& content, const ReadOptions& options, const Job& job) {
  switch (content.format) {
    case Format::text:
      return read_text(content.bytes.view, options, job);
    case Format::npy:
      return parse_npy(content.bytes).to_dataset("NumPy array", job);
    case Format::npz:
      return read_npz(content.bytes, options.variable, job);
    case Format::matrix_market:
      return read_matrix_market(content.bytes.view, job);
    case Format::matlab:
      return read_matlab(content.path, options.variable, job);
    case Format::hdf5:
      return read_hdf5(content, options, job);
    case Format::idx:
      return read_idx(content.bytes, job);
    case Format::image:
      return read_image(content, image_options(options), job);
    case Format::image_folder:
      return read_image_folder(content.path, image_options(options), job);
    default:
      return read_cell_ranger_folder(content.path, job);
  }
}

void transpose(Dataset& dataset) {
  dataset.data = dataset.data.transposed();
  std::swap(dataset.row_names, dataset.column_names);
  dataset.labels = {};
  dataset.image = {};
  dataset.dropped_rows = {};
  dataset.format += ", transposed";
}

// A recipe is silent where it does not apply: new samples may come as an array that is already resized.
void apply_image_options(Dataset& dataset, const ReadOptions& options, const Job& job) {
  ImageOptions wanted = image_options(options);
  if (const auto& shape = options.recipe.images.shape; shape && !wanted.shape && !dataset.image) {
    if (shape->values() == dataset.data.cols()) wanted.shape = shape;
  }
  if (dataset.image || wanted.shape) return adjust_images(dataset, wanted, job);
  if (options.images == ImageOptions{}) return;
  refuse("--grey and --resize apply to images only; if each row is a flattened image, give --image-shape too");
}

}  // namespace

void refuse_table_options(const TableOptions& options) {
  if (options == TableOptions{}) return;
  refuse(
      "is not a table, so these do not apply: --separator, --decimal, --header, --row-names, --skip-lines, "
      "--drop-incomplete, --label-column, --ignore-columns");
}

Dataset read_content(const Content& content, const ReadOptions& options, const Job& job) {
  refuse_idle_options(content.format, options);
  const std::string& label_column = options.table.label_column;
  const bool labels_are_a_variable = content.format == Format::npz || content.format == Format::matlab;
  if (options.transpose && !label_column.empty() && !labels_are_a_variable) {
    refuse("--label-column labels the rows, which --transpose makes columns; give the labels with --labels");
  }
  Dataset dataset = read_as_stored(content, options, job);
  const bool pairwise = options.precomputed != InputKind::features;
  if (options.transpose && !pairwise) transpose(dataset);
  if (pairwise && dataset.kind == InputKind::features) make_pairwise(dataset, options, job);
  if (labels_are_a_variable && !label_column.empty())
    dataset.labels = parse_labels(content, label_column, dataset, job);
  apply_image_options(dataset, options, job);
  return dataset;
}

Dataset read(const std::filesystem::path& path, const ReadOptions& options, const Context& context) {
  Job job(context);
  job.stage("reading");
  return naming_file(path, [&] { return read_content(open_content(path, job), options, job); });
}

Labels read_labels(const std::filesystem::path& path, const std::string& column, const Dataset& samples,
                   const Context& context) {
  const Job job(context);
  return naming_file(path, [&] { return parse_labels(open_content(path, job), column, samples, job); });
}

Labels read_labels(const std::filesystem::path& path, const Dataset& samples, const Context& context) {
  return read_labels(path, "", samples, context);
}

}  // namespace eigenweave::io
