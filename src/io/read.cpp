#include <eigenweave/io/read.hpp>

#include "io/formats.hpp"
#include "io/image.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

void refuse_idle_options(Format format, const ReadOptions& options) {
  if (!options.variable.empty() && format != Format::npz && format != Format::matlab) {
    refuse("--variable applies to MATLAB and .npz files only");
  }
  if (options.table != TableOptions{} && format != Format::table) {
    refuse(
        "is not a table, so these do not apply: --separator, --decimal, --header, --row-names, --skip-lines, "
        "--drop-incomplete, --label-column, --ignore-columns");
  }
  if (options.images != ImageOptions{} && format != Format::folder) {
    refuse("--grey and --resize apply to a folder of images only");
  }
}

Dataset read_untransposed(const std::filesystem::path& path, const ReadOptions& options, const Job& job) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    refuse_idle_options(Format::folder, options);
    return read_images(path, options.images, job);
  }
  const Bytes stored = load_bytes(path, job);
  const Bytes bytes = without_gzip(stored, job);
  const Format format = format_of(bytes.view, path);
  refuse_idle_options(format, options);
  const bool on_disk = bytes.owner == stored.owner && std::filesystem::is_regular_file(path);
  if (format == Format::matlab && on_disk) return read_matlab(path, options.variable, job);
  return read_content(bytes, format, options, job);
}

void transpose(Dataset& dataset, const ReadOptions& options) {
  if (!options.table.label_column.empty()) refuse("--label-column labels the rows, which --transpose makes columns");
  dataset.data = dataset.data.transposed();
  std::swap(dataset.row_names, dataset.column_names);
  dataset.labels = {};
  dataset.image = {};
  dataset.dropped_rows = {};
  dataset.format += ", transposed";
}

}  // namespace

Format format_of(std::string_view content, const std::filesystem::path& path) {
  if (content.starts_with(npy_magic)) return Format::npy;
  if (content.starts_with("PK\3\4")) return Format::npz;
  if (lower_case(content.substr(0, 16)).find("%matrixmarket") != std::string::npos) return Format::matrix_market;
  // MATLAB 4 has no signature, and can start like IDX.
  if (extension_of(path) == ".mat" || content.substr(0, 20).find("MAT-file") != std::string::npos)
    return Format::matlab;
  if (content.size() >= 4 && content[0] == 0 && content[1] == 0) return Format::idx;
  return is_image_name(path) ? Format::image : Format::table;
}

Dataset read_content(const Bytes& bytes, Format format, const ReadOptions& options, const Job& job) {
  switch (format) {
    case Format::table:
      return read_table(bytes.view, options.table, job);
    case Format::npy:
      return parse_npy(bytes).to_dataset("NumPy array", job);
    case Format::npz:
      return read_npz(bytes, options.variable, job);
    case Format::matrix_market:
      return read_matrix_market(bytes.view, job);
    case Format::idx:
      return read_idx(bytes, job);
    case Format::matlab:
      refuse("a MATLAB file must be read from disk, without gzip");
    default:
      refuse("is one image; name the folder that holds the images");
  }
}

std::string choose_variable(std::span<const Variable> variables, const std::string& wanted) {
  std::vector<std::string> listed;
  std::vector<std::string> matrices;
  for (const auto& [name, shape] : variables) {
    if (name == wanted) return name;
    listed.push_back(text(shown(name), " (", describe_shape(shape), ')'));
    if (std::count_if(shape.begin(), shape.end(), [](Index length) { return length > 1; }) > 1)
      matrices.push_back(name);
  }
  if (variables.empty()) refuse("holds no matrix of numbers");
  if (!wanted.empty()) refuse("has no matrix ", shown(wanted), "; it holds ", joined(listed));
  if (variables.size() == 1) return variables.front().name;
  if (matrices.size() == 1) return matrices.front();
  refuse("holds several matrices; choose one with --variable: ", joined(listed));
}

Dataset read(const std::filesystem::path& path, const ReadOptions& options, const Context& context) {
  Job job(context);
  job.stage("reading");
  return naming_file(path, [&] {
    Dataset dataset = read_untransposed(path, options, job);
    if (options.transpose) transpose(dataset, options);
    return dataset;
  });
}

Labels read_labels(const std::filesystem::path& path, const Dataset& samples, const Context& context) {
  const Job job(context);
  return naming_file(path, [&] { return parse_labels(without_gzip(load_bytes(path, job), job), path, samples, job); });
}

}  // namespace eigenweave::io
