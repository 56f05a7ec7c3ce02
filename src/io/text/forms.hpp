#pragma once

#include <eigenweave/io/read.hpp>

// Text that is not a plain table. Each form is known by its first lines.

namespace eigenweave::io {

/// A line with the number of words and of dimensions, then a word and its numbers on each line.
bool is_word_vectors(std::string_view content);
Dataset read_word_vectors(std::string_view content, const Job& job);

/// A label, then feature:value for each feature that is not zero.
bool is_libsvm(std::string_view content);
/// The features are the `trained` ones, or else as many as the file shows.
Dataset read_libsvm(std::string_view content, std::optional<FeatureNumbers> trained, const Job& job);

/// Weka's format: a declaration for each column, then the rows.
bool is_arff(std::string_view content);
Dataset read_arff(std::string_view content, const TableOptions& options, const Job& job);

}  // namespace eigenweave::io
