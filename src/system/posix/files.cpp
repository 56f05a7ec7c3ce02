#include "system/files.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace eigenweave::os {

std::optional<std::size_t> size_of(std::FILE* file) {
  struct stat status {};
  if (fstat(fileno(file), &status) != 0) return {};
  return static_cast<std::size_t>(status.st_size);
}

std::shared_ptr<const char> map_file(std::FILE* file, std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (memory == MAP_FAILED) return nullptr;
  return {static_cast<char*>(memory), [bytes](char* mapped) { munmap(mapped, bytes); }};
}

bool may_write(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0; }

bool wait_for_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool names_standard_output(const std::filesystem::path& path) { return path == "/dev/stdout"; }

bool names_open_stream(const std::filesystem::path& path) {
  return names_standard_output(path) || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}

long process_id() { return getpid(); }

}  // namespace eigenweave::os
