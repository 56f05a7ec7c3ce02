#include <eigenweave/io/output_file.hpp>

#include <cerrno>
#include <system_error>

#include <eigenweave/core/error.hpp>

#include "system/files.hpp"

namespace eigenweave::io {

namespace fs = std::filesystem;

bool OutputFile::is_direct(const fs::path& path) {
  std::error_code ignored;
  return path == "-" || os::names_open_stream(path) || fs::is_other(path, ignored);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  const auto refuse_because = [&](const std::error_code& cause) {
    refuse("cannot write ", path_.string(), ": ", cause.message());
  };
  if (is_direct(path_)) {
    stream_ = path_ == "-" || os::names_standard_output(path_) ? stdout : std::fopen(path_.c_str(), "ab");
    if (stream_ == nullptr) refuse_because({errno, std::generic_category()});
    return;
  }
  std::error_code error;
  target_ = fs::weakly_canonical(path_, error);  // A link stays a link, and its file is replaced.
  if (error) refuse_because(error);
  const fs::file_status earlier = fs::status(target_, error);
  replaces_ = fs::exists(earlier);
  if (fs::is_directory(earlier)) refuse_because(std::make_error_code(std::errc::is_a_directory));
  if (replaces_ && !os::may_write(target_)) refuse_because({errno, std::generic_category()});
  for (int attempt = 0; stream_ == nullptr; ++attempt) {
    draft_ = target_.parent_path() / text(".eigenweave-", os::process_id(), '-', attempt);
    stream_ = std::fopen(draft_.c_str(), "wbx");
    if (stream_ == nullptr && errno != EEXIST) refuse_because({errno, std::generic_category()});
  }
  if (replaces_) fs::permissions(draft_, earlier.permissions(), error);
}

OutputFile::~OutputFile() {
  if (stream_ != stdout) std::fclose(stream_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::fail() const {
  throw Error(text("cannot write ", path_.string(), ": ", std::generic_category().message(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

// Waiting for the disk is slow, and worth it only where a power cut could cost an earlier file.
void OutputFile::flush() {
  if (std::fflush(stream_) != 0 || (replaces_ && !os::wait_for_disk(stream_))) fail();
}

void OutputFile::commit() {
  flush();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace eigenweave::io
