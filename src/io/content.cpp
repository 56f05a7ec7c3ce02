#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/images/image.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

bool is_utf16(std::string_view content) { return content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff"); }

Format format_of(std::string_view content, const std::filesystem::path& path) {
  if (content.starts_with(npy_magic)) return Format::npy;
  if (content.starts_with("PK\3\4")) return Format::npz;
  if (content.starts_with("\x89HDF")) return Format::hdf5;
  if (lower_case(content.substr(0, 16)).find("%matrixmarket") != std::string::npos) return Format::matrix_market;
  const std::string_view start = content.substr(0, 20);
  const bool binary = start.find('\0') != std::string_view::npos;
  // MATLAB 4 has no signature, and can start like IDX. MATLAB also saves plain text under this extension.
  if (start.find("MAT-file") != std::string_view::npos || (binary && extension_of(path) == ".mat")) {
    return Format::matlab;
  }
  if (content.size() >= 4 && content[0] == 0 && content[1] == 0) return Format::idx;
  return is_image_name(path) || (binary && has_image_signature(content)) ? Format::image : Format::text;
}

}  // namespace

Content content_from(const Bytes& stored, const std::filesystem::path& path, const Job& job) {
  Bytes bytes = without_gzip(stored, job);
  if (is_utf16(bytes.view)) {
    job.require_memory(2.0 * static_cast<double>(bytes.size()), "the text", "save it as UTF-8");
    const auto decoded = std::make_shared<const std::string>(to_utf8(bytes.view, "UTF-16"));
    bytes = {*decoded, decoded};
  }
  const Format format = format_of(bytes.view, path);
  if (format != Format::npy && format != Format::npz && format != Format::matlab) refuse_foreign_content(bytes.view);
  // Their libraries open the file themselves.
  const bool needs_disk = format == Format::matlab || format == Format::hdf5;
  if (std::error_code ignored; needs_disk && (bytes.owner != stored.owner || !is_regular_file(path, ignored))) {
    refuse("a MATLAB or HDF5 file must be read from disk, without gzip; unpack it there");
  }
  return {format, bytes, path};
}

Content open_content(const std::filesystem::path& path, const Job& job) {
  if (std::error_code ignored; is_directory(path, ignored)) {
    return {is_cell_ranger_folder(path) ? Format::cell_folder : Format::image_folder, {}, path};
  }
  return content_from(load_bytes(path, job), path, job);
}

std::string choose_variable(std::span<const Variable> variables, const std::string& wanted, Sought sought) {
  const bool for_labels = sought == Sought::labels;
  std::vector<std::string> all;
  std::vector<std::string> fitting;
  for (const auto& [name, shape] : variables) {
    if (name == wanted) return name;
    all.push_back(text(shown(name), " (", describe_shape(shape), ')'));
    const auto long_axes = std::ranges::count_if(shape, [](Index length) { return length > 1; });
    if (for_labels ? long_axes == 1 : long_axes > 1) fitting.push_back(name);
  }
  if (variables.empty()) refuse("holds no matrix of numbers; make one of a table or a structure, and save that");
  if (!wanted.empty())
    refuse("has no ", for_labels ? "variable " : "matrix ", shown(wanted), "; it holds ", joined(all));
  if (variables.size() == 1) return variables.front().name;
  if (fitting.size() == 1) return fitting.front();
  refuse("holds several matrices; choose one with ", for_labels ? "--label-column: " : "--variable: ", joined(all));
}

}  // namespace eigenweave::io
