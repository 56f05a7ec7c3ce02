#pragma once

#include <eigenweave/input/archive.hpp>
#include <eigenweave/io/output_file.hpp>
#include <eigenweave/io/read.hpp>

#include "io/bytes.hpp"
#include "io/raw_array.hpp"

// One reader or writer for each format. Their messages follow the file's name.

namespace eigenweave::io {

enum class Format { table, npy, npz, matrix_market, matlab, idx, image, folder };

Format format_of(std::string_view content, const std::filesystem::path& path);

/// Any format that can be read from memory.
Dataset read_content(const Bytes& bytes, Format format, const ReadOptions& options, const Job& job);

Dataset read_table(std::string_view content, const TableOptions& options, const Job& job);
Dataset read_npz(const Bytes& bytes, const std::string& variable, const Job& job);
Dataset read_matrix_market(std::string_view content, const Job& job);
Dataset read_idx(Bytes bytes, const Job& job);
Dataset read_matlab(const std::filesystem::path& path, const std::string& variable, const Job& job);
Dataset read_images(const std::filesystem::path& folder, const ImageOptions& options, const Job& job);

inline constexpr std::string_view npy_magic = "\x93NUMPY";
RawArray parse_npy(Bytes bytes);
std::vector<Index> npy_shape(Bytes start);
std::string npy_header(std::string_view type, const std::vector<Index>& shape);

/// Labels from a text file or a vector.
Labels parse_labels(const Bytes& bytes, const std::filesystem::path& path, const Dataset& samples, const Job& job);

Archive parse_archive(Bytes bytes);

/// A matrix in a file that can hold several.
struct Variable {
  std::string name;
  std::vector<Index> shape;
};

/// The one named `wanted`, or without a name the only matrix. Otherwise refuses with a list of them.
std::string choose_variable(std::span<const Variable> variables, const std::string& wanted);

void write_table(OutputFile& file, const Dataset& dataset, char separator, const Job& job);
void write_npy(OutputFile& file, const Data& data, const Job& job);
void write_npz(OutputFile& file, const Data& data, const Job& job);
void write_matrix_market(OutputFile& file, const Data& data, const Job& job);
void write_matlab(OutputFile& file, const Data& data, const Job& job);

}  // namespace eigenweave::io
