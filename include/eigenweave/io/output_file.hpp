#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace eigenweave::io {

/// A file that appears whole or not at all: it is written beside its place, and moved there by `commit`. Standard
/// output ("-"), devices and pipes are written directly.
class OutputFile {
 public:
  /// Opens the draft, or the stream itself. Throws InvalidInput if the place cannot be written.
  explicit OutputFile(std::filesystem::path path);
  /// Deleted, since one object owns the draft.
  /// @{
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// @}
  /// Removes a draft that was not committed.
  ~OutputFile();

  /// Whether a path is standard output, a device or a pipe, and so gets no draft.
  static bool is_direct(const std::filesystem::path& path);

  /// The place that the constructor was given.
  const std::filesystem::path& path() const { return path_; }
  /// Where the bytes wait, for a library that must open the file itself. Empty if they are written directly.
  const std::filesystem::path& draft() const { return draft_; }

  /// Appends bytes, which may wait in a buffer until flush().
  void write(std::string_view bytes);
  /// Writes out what is buffered, and throws Error if the disk is full. Flush every file of a set before committing
  /// any.
  void flush();
  /// Flushes the draft and moves it into place, replacing any file there.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
  bool replaces_ = false;
};

/// Writes one whole file, which is replaced atomically.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace eigenweave::io
