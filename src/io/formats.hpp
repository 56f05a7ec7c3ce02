#pragma once

#include <eigenweave/input/archive.hpp>
#include <eigenweave/io/output_file.hpp>
#include <eigenweave/io/read.hpp>
#include <eigenweave/io/write.hpp>

#include "io/bytes.hpp"
#include "io/raw_array.hpp"

// One reader or writer for each format. Their messages follow the file's name.

namespace eigenweave::io {

enum class Format { text, npy, npz, matrix_market, matlab, hdf5, idx, image, image_folder, cell_folder };

/// A file or a folder, ready for its reader.
struct Content {
  Format format = Format::text;
  Bytes bytes = {};  ///< Without gzip, and text as UTF-8.
  std::filesystem::path path = {};
};

/// Refuses formats that are not read, by their name.
Content open_content(const std::filesystem::path& path, const Job& job);
Content content_from(const Bytes& stored, const std::filesystem::path& path, const Job& job);
void refuse_foreign_content(std::string_view content);
[[noreturn]] void refuse_foreign_archive(std::span<const std::string> members);

Dataset read_content(const Content& content, const ReadOptions& options, const Job& job);

/// For a file that is no table.
void refuse_table_options(const TableOptions& options);

Dataset read_text(std::string_view content, const ReadOptions& options, const Job& job);
Dataset read_npz(const Bytes& bytes, const std::string& variable, const Job& job);
Dataset read_matrix_market(std::string_view content, const Job& job);
Dataset read_idx(Bytes bytes, const Job& job);
Dataset read_matlab(const std::filesystem::path& path, const std::string& variable, const Job& job);

Dataset read_image(const Content& content, const ImageOptions& options, const Job& job);
Dataset read_image_folder(const std::filesystem::path& folder, const ImageOptions& options, const Job& job);
/// Applies the options to rows that are images, or that the options say are.
void adjust_images(Dataset& samples, const ImageOptions& options, const Job& job);

inline constexpr std::string_view npy_magic = "\x93NUMPY";
RawArray parse_npy(Bytes bytes);
std::vector<Index> npy_shape(Bytes start);
std::string npy_header(std::string_view type, const std::vector<Index>& shape);
/// The array named `variable`, or the only vector.
RawArray npz_vector(const Bytes& bytes, const std::string& variable, const Job& job);
/// The same from numbers, a cell array of texts or a matrix of letters.
std::vector<std::string> matlab_labels(const std::filesystem::path& path, const std::string& variable, const Job& job);

/// One label for each sample, from the column or variable that is named, or from the only one.
Labels parse_labels(const Content& content, const std::string& column, const Dataset& samples, const Job& job);

Archive parse_archive(Bytes bytes);

/// A matrix in a file that can hold several.
struct Variable {
  std::string name;
  std::vector<Index> shape;
};

enum class Sought { samples, labels };

/// The one named `wanted`, or without a name the only matrix, or for labels the only vector. Otherwise refuses with a
/// list of them.
std::string choose_variable(std::span<const Variable> variables, const std::string& wanted,
                            Sought sought = Sought::samples);

using Sink = FunctionRef<void(std::string_view)>;

/// Some rows of a CSV, TSV or .npy file. The first rows come with the header, which needs the `rows_in_all`.
void write_rows_of(MatrixFormat format, Sink sink, const Dataset& dataset, std::optional<Index> rows_in_all,
                   const Job& job);
void write_table(Sink sink, const Dataset& dataset, char separator, bool with_header, const Job& job);
void write_npy(Sink sink, const Data& data, std::optional<Index> rows_in_all, const Job& job);
void write_npz(OutputFile& file, const Data& data, const Job& job);
void write_matrix_market(Sink sink, const Data& data, const Job& job);
void write_matlab(OutputFile& file, const Data& data, const Job& job);

}  // namespace eigenweave::io
