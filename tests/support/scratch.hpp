#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <eigenweave/core/error.hpp>
#include <eigenweave/input/data.hpp>

/// A temporary folder that goes when the test ends.
class Scratch {
 public:
  Scratch() { std::filesystem::create_directories(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

  std::filesystem::path write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << content;
    return folder_ / name;
  }

 private:
  inline static int made = 0;
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / eigenweave::text("eigenweave-test-", getpid(), '-', made++);
};

inline std::string content_of(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

using Rows = std::vector<std::vector<double>>;
using Names = std::vector<std::string>;

inline Rows rows_of(const eigenweave::Data& data) {
  Rows rows(data.rows(), std::vector<double>(data.cols()));
  for (eigenweave::Index i = 0; i < data.rows(); ++i) data.read_rows(i, eigenweave::as_column(rows[i]).transposed());
  return rows;
}
