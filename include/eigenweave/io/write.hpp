#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <eigenweave/core/context.hpp>
#include <eigenweave/io/dataset.hpp>
#include <eigenweave/io/output_file.hpp>

namespace eigenweave::io {

/// The formats in which write() stores a matrix.
enum class MatrixFormat {
  csv,  ///< Text between commas, with names and labels.
  tsv,  ///< Text between tabs, with names and labels.
  npy,  ///< NumPy's array: the numbers alone.
  mat,  ///< MATLAB 5, with the variable X, up to 2 GB.
  npz,  ///< NumPy's archive: SciPy's CSR for sparse data, and otherwise the array X.
  mtx   ///< Matrix Market: coordinates for sparse data, and otherwise an array.
};

/// The format that a path's extension picks: CSV for standard output and devices. Refuses an unknown extension.
MatrixFormat format_for(const std::filesystem::path& path);

/// Whether the format that a path's extension picks has room for names and labels.
bool holds_text(const std::filesystem::path& path);

/// Writes the numbers in full precision; CSV also gets a header, the labels, and the row names or, if rows were
/// dropped, their numbers. Sparse data stays sparse in .npz and .mtx. The file is replaced atomically.
void write(const std::filesystem::path& path, const Dataset& dataset, const Context& context = {});
/// Writes a dataset to an open file, in the format of its extension, and leaves the commit to the caller.
void write(OutputFile& file, const Dataset& dataset, const Context& context = {});

/// A user's text as a CSV cell that a spreadsheet will not run as a formula.
std::string csv_cell(std::string_view text, char separator = ',');

/// The shortest digits that read back as the same number.
std::string csv_number(double value);

}  // namespace eigenweave::io
