#include <unordered_map>

#include "io/cells/cells.hpp"
#include "io/formats.hpp"
#include "io/labels/label_list.hpp"
#include "io/strings.hpp"

namespace eigenweave::io {
namespace {

LabelList list_from(const Content& content, const std::string& column, const Dataset& samples, const Job& job) {
  const Bytes& bytes = content.bytes;
  if (content.format == Format::text) {
    return column.empty() ? labels_from_lines(bytes.view) : labels_from_table(bytes.view, column, samples.row_names);
  }
  if (content.format == Format::matlab) return {matlab_labels(content.path, column, job)};
  if (content.format == Format::npz) return {labels_from_array(npz_vector(bytes, column, job), job)};
  if (content.format == Format::hdf5) {
    const Hdf5Node file = Hdf5Node::open(content.path);
    if (!is_anndata(file)) refuse("is not AnnData, and so has no columns of labels");
    return labels_from_anndata(file, column, job);
  }
  if (!column.empty()) refuse_column(column, {});
  if (content.format == Format::npy) return {labels_from_array(parse_npy(bytes), job)};
  return {labels_from_vector(read_content(content, {}, job).data)};
}

// Whether the names say no more than the lines' order does: they count the lines, or are the samples' own in order.
bool names_follow_rows(std::span<const std::string> names, const Dataset& samples) {
  const auto breaks_count = [](const std::string& a, const std::string& b) { return parse_count(b) <= parse_count(a); };
  const auto below_header = names.subspan(names.empty() || parse_count(names.front()) ? 0 : 1);
  const bool counts = !below_header.empty() && parse_count(below_header.front()) &&
                      std::ranges::adjacent_find(below_header, breaks_count) == below_header.end();
  return counts || std::ranges::equal(names.last(std::min(names.size(), samples.row_names.size())), samples.row_names);
}

// Nothing if the labels go by the order of their lines.
std::optional<std::vector<std::string>> matched_by_name(const LabelList& list, const Dataset& samples) {
  if (samples.row_names.empty() || list.row_names.empty()) return {};
  if (list.row_names == samples.row_names) return list.labels;
  std::unordered_map<std::string_view, std::string_view> label_of;
  std::optional<std::string> disputed;
  for (std::size_t i = 0; i < list.row_names.size(); ++i) {
    if (label_of.emplace(list.row_names[i], list.labels[i]).first->second != list.labels[i])
      disputed = list.row_names[i];
  }
  const auto is_listed = [&](const std::string& name) { return label_of.contains(name); };
  if ((disputed || std::ranges::none_of(samples.row_names, is_listed)) && names_follow_rows(list.row_names, samples))
    return {};
  if (disputed) refuse("gives the row ", shown(*disputed), " two labels; keep one, or give the labels alone");
  std::vector<std::string> labels;
  for (const std::string& name : samples.row_names) {
    if (!is_listed(name)) refuse("names rows, but not the row ", shown(name), "; add it, or give the labels alone");
    labels.emplace_back(label_of[name]);
  }
  return labels;
}

// numpy.savetxt writes the label 7 as 7.000000000000000000e+00.
Labels with_plain_numbers(const std::vector<std::string>& labels) {
  std::vector<double> numbers;
  for (const std::string& label : labels) {
    const auto number = parse_plain_number(label);
    if (!number || label.find("e+") == std::string::npos) return Labels(labels);
    numbers.push_back(*number);
  }
  return Labels::from(numbers);
}

}  // namespace

Labels parse_labels(const Content& content, const std::string& column, const Dataset& samples, const Job& job) {
  const LabelList list = list_from(content, column, samples, job);
  if (const auto labels = matched_by_name(list, samples)) return Labels(*labels);
  const Index rows = samples.data.rows() + std::ssize(samples.dropped_rows);
  const std::vector<std::string>& all = list.labels;
  // One line too many is a header only if it is not a label too.
  const bool has_header = list.may_have_header && std::ssize(all) == rows + 1 &&
                          std::count(all.begin(), all.end(), all.front()) == 1 &&
                          (!parse_plain_number(all.front()) || (!list.row_names.empty() && list.row_names[0].empty()));
  if (std::ssize(all) != rows && !has_header) {
    refuse("holds ", counted(std::ssize(all), "label"), " for ", counted(rows, "row"), "; give one label a row");
  }
  std::vector<std::string> kept;
  for (const Vertex row : samples.rows_in_file()) kept.push_back(all[has_header ? row + 1 : row]);
  return with_plain_numbers(kept);
}

}  // namespace eigenweave::io
