#include "system/os.hpp"

#include <windows.h>

#include <system_error>

namespace eigenweave::os {

double memory_left() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  if (GlobalMemoryStatusEx(&status) == 0) return unlimited;
  const DWORDLONG can_commit = status.ullAvailPageFile;
  return static_cast<double>(can_commit < status.ullTotalPhys ? can_commit : status.ullTotalPhys);
}

double address_space_left() { return unlimited; }

double processor_quota() { return unlimited; }

// Large pages need a privilege here, and there is no fork.
void advise_huge_pages(void* /*memory*/, std::size_t /*bytes*/) noexcept {}
void around_fork(void (* /*before*/)(), void (* /*after*/)()) {}

Library::Library(const std::string& file) : handle_(LoadLibraryA(file.c_str())) {
  if (handle_ == nullptr) failure_ = std::system_category().message(static_cast<int>(GetLastError()));
}

Library Library::of_the_program() {
  Library program;
  program.handle_ = GetModuleHandleA(nullptr);
  return program;
}

void* Library::address_of(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace eigenweave::os
