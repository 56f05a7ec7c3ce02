#include <map>

#include <eigenweave/algebra/magnitude.hpp>

#include "io/formats.hpp"
#include "io/strings.hpp"
#include "io/table/records.hpp"

namespace eigenweave::io {
namespace {

struct LabelList {
  std::vector<std::string> labels;
  std::vector<std::string> row_names = {};
  bool may_have_header = false;
};

// Each line is a label, or a row's name and its label.
LabelList list_from_text(std::string_view content) {
  content = plain_text(content);
  const auto records_by = [&](char separator) {
    std::vector<Record> records = split_records(content, separator);
    std::erase_if(records, [](const Record& record) { return record.text.starts_with("# "); });
    return records;
  };
  for (const char separator : {'\t', ';', ',', no_separator}) {
    LabelList list{.labels = {}, .may_have_header = true};
    const std::vector<Record> records = records_by(separator);
    for (const Record& record : records) {
      const std::vector<Cell> cells = cells_of(record, separator);
      if (separator != no_separator && cells.size() < 2) break;
      if (cells.size() > 2 || cells.back().text.empty()) {
        refuse("line ", record.line, " is ", shown(record.text),
               "; give a label, or a row's name and a label, on each line");
      }
      list.labels.push_back(cells.back().unescaped());
      if (cells.size() == 2) list.row_names.push_back(cells.front().unescaped());
    }
    if (list.labels.size() == records.size()) return list;
  }
  return {};
}

void append_utf8(std::string& out, std::uint32_t code) {
  const unsigned tail = code < 0x80 ? 0 : (code < 0x800 ? 1 : 2) + static_cast<unsigned>(code >= 0x10000);
  out.push_back(static_cast<char>(tail == 0 ? code : (0xff80U >> tail) | (code >> (6 * tail))));
  for (unsigned i = tail; i-- > 0;) out.push_back(static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU)));
}

// NumPy pads strings with zeros, and stores 'U' as UTF-32.
LabelList list_from_strings(const RawArray& array) {
  LabelList list;
  for (Bytes rest = array.bytes; !rest.view.empty();) {
    const std::string_view stored = rest.take(static_cast<double>(array.element.size), "a label").view;
    std::string label(array.element.kind == 'S' ? stored : "");
    for (std::size_t at = 0; array.element.kind == 'U' && at < stored.size(); at += 4) {
      append_utf8(label, load<std::uint32_t>(&stored[at], array.element.order));
    }
    list.labels.push_back(label.substr(0, label.find('\0')));
  }
  return list;
}

LabelList list_from_vector(const Data& data) {
  if (data.rows() > 1 && data.cols() > 1) refuse("is ", data.rows(), " x ", data.cols(), "; labels must be a vector");
  Array<double> values(data.rows(), data.cols());
  data.read_rows(0, values);
  if (detail::largest_magnitude(values) >= 0x1p53)
    refuse("has labels of 2^53 or more, which a double cannot tell apart; save them as text");
  const Labels labels = Labels::from(values.values());
  LabelList list;
  for (const Vertex label : labels.class_of_row()) list.labels.push_back(labels.names()[label]);
  return list;
}

LabelList list_from(const Bytes& bytes, const std::filesystem::path& path, const Job& job) {
  const Format format = format_of(bytes.view, path);
  if (format == Format::table) return list_from_text(bytes.view);
  if (format == Format::matlab) return list_from_vector(read_matlab(path, "", job).data);
  if (format == Format::npy) {
    const RawArray array = parse_npy(bytes);
    if (array.element.kind == 'U' || array.element.kind == 'S') return list_from_strings(array);
  }
  return list_from_vector(read_content(bytes, format, {}, job).data);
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
  std::map<std::string_view, std::string_view> label_of;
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

Labels parse_labels(const Bytes& bytes, const std::filesystem::path& path, const Dataset& samples, const Job& job) {
  const LabelList list = list_from(bytes, path, job);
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
  for (Vertex row = 0; row < rows; ++row) {
    const bool dropped = std::binary_search(samples.dropped_rows.begin(), samples.dropped_rows.end(), row);
    if (!dropped) kept.push_back(all[has_header ? row + 1 : row]);
  }
  return with_plain_numbers(kept);
}

}  // namespace eigenweave::io
