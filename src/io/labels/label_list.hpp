#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <eigenweave/io/read.hpp>

#include "io/raw_array.hpp"

namespace eigenweave::io {

/// Labels as their file has them, before they are joined to the samples.
struct LabelList {
  std::vector<std::string> labels;
  std::vector<std::string> row_names = {};
  bool may_have_header = false;
};

/// Text with a label, or a row's name and its label, on each line.
LabelList labels_from_lines(std::string_view content);

/// One column of a table with a header, and whichever column holds the samples' names.
LabelList labels_from_table(std::string_view content, const std::string& column,
                            std::span<const std::string> sample_names);

/// From a vector of numbers or of NumPy's strings.
std::vector<std::string> labels_from_array(const RawArray& array, const Job& job);
std::vector<std::string> labels_from_vector(const Data& data);
std::vector<std::string> labels_from_numbers(std::span<const double> numbers);

/// Refuses a column that is not among the `known` ones, or asks for one if `column` is empty.
[[noreturn]] void refuse_column(const std::string& column, const std::vector<std::string>& known);

}  // namespace eigenweave::io
