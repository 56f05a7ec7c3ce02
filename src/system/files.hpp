#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

// What readers and writers ask of the operating system, beyond the standard library. A failure sets errno.

namespace eigenweave::os {

/// In bytes, and 0 for a pipe.
std::optional<std::size_t> size_of(std::FILE* file);

/// The file's first bytes, read as they are touched; or null. They outlive the file.
std::shared_ptr<const char> map_file(std::FILE* file, std::size_t bytes);

bool may_write(const std::filesystem::path& file);

/// Waits until what has been flushed is on the disk.
bool wait_for_disk(std::FILE* file);

bool names_standard_output(const std::filesystem::path& path);
/// Whether this is a name of one of the process's open streams, even one that the shell has pointed at a file.
bool names_open_stream(const std::filesystem::path& path);

long process_id();

}  // namespace eigenweave::os
