#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace eigenweave::io {

/// A file that appears whole or not at all: it is written beside its place, and moved there by `commit`. Standard
/// output ("-"), devices and pipes are written directly.
class OutputFile {
 public:
  /// Throws InvalidInput if the place cannot be written.
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  static bool is_direct(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  /// Where the bytes wait, for a library that must open the file itself. Empty if they are written directly.
  const std::filesystem::path& draft() const { return draft_; }

  void write(std::string_view bytes);
  /// Reports a full disk. Flush every file of a set before committing any.
  void flush();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
  bool replaces_ = false;
};

/// Writes one whole file.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace eigenweave::io
