#include <cmath>

#include "io/labels/label_list.hpp"
#include "io/strings.hpp"
#include "io/text_output.hpp"

namespace eigenweave::io {

std::vector<std::string> labels_from_numbers(std::span<const double> numbers) {
  std::vector<std::string> labels(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double number = numbers[i];
    if (!std::isfinite(number)) {
      labels[i] = no_label;
    } else if (std::abs(number) >= 0x1p53) {
      refuse("has labels of 2^53 or more, which a double cannot tell apart; save them as text");
    } else if (number == std::trunc(number)) {
      append_number(labels[i], static_cast<Index>(number));
    } else {
      append_number(labels[i], number);
    }
  }
  return labels;
}

std::vector<std::string> labels_from_vector(const Data& data) {
  if (data.rows() > 1 && data.cols() > 1) refuse("is ", data.rows(), " x ", data.cols(), "; labels must be a vector");
  Array<double> values(data.rows(), data.cols());
  data.read_rows(0, values);
  return labels_from_numbers(values.values());
}

// NumPy pads strings with zeros, and stores 'U' as UTF-32.
std::vector<std::string> labels_from_array(const RawArray& array, const Job& job) {
  const auto [kind, size, order] = array.element;
  if (kind != 'U' && kind != 'S') return labels_from_vector(array.to_dataset("", job).data);
  std::vector<std::string> labels;
  for (Bytes rest = array.bytes; !rest.view.empty();) {
    const std::string_view stored = rest.take(static_cast<double>(size), "a label").view;
    const std::string label =
        kind == 'S' ? std::string(stored) : to_utf8(stored, order == std::endian::big ? "UTF-32BE" : "UTF-32LE");
    labels.push_back(label.substr(0, label.find('\0')));
  }
  return labels;
}

}  // namespace eigenweave::io
