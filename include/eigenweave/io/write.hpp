#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <eigenweave/core/context.hpp>
#include <eigenweave/io/dataset.hpp>
#include <eigenweave/io/output_file.hpp>

namespace eigenweave::io {

enum class MatrixFormat { csv, tsv, npy, mat, npz, mtx };

/// The format that a path's extension picks: CSV for standard output and devices. Refuses an unknown extension.
MatrixFormat format_for(const std::filesystem::path& path);

/// Whether that format has room for names and labels.
bool holds_text(const std::filesystem::path& path);

/// Writes the numbers in full precision; CSV also gets a header, the labels, and the row names or, if rows were
/// dropped, their numbers. Sparse data stays sparse in .npz and .mtx. The file is replaced atomically.
void write(const std::filesystem::path& path, const Dataset& dataset, const Context& context = {});
void write(OutputFile& file, const Dataset& dataset, const Context& context = {});

/// A user's text as a CSV cell that a spreadsheet will not run as a formula.
std::string csv_cell(std::string_view text, char separator = ',');

/// The shortest digits that read back as the same number.
std::string csv_number(double value);

}  // namespace eigenweave::io
