#include "system/os.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "system/control_groups.hpp"

namespace eigenweave::os {
namespace {

double bytes_of(double pages) { return pages * static_cast<double>(sysconf(_SC_PAGESIZE)); }

// Linux's count of this process's pages. Elsewhere they stay zero.
struct Pages {
  Pages() {
    double unused = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident >> file_backed >> unused >> unused >> writable;
  }

  double mapped = 0;
  double resident = 0;
  double file_backed = 0;
  double writable = 0;
};

double left_under(int resource, double Pages::*used) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return std::max(0.0, static_cast<double>(limit.rlim_cur) - bytes_of(Pages().*used));
}

}  // namespace

double memory_left() {
  const Pages pages;
  const double most = std::min(bytes_of(static_cast<double>(sysconf(_SC_PHYS_PAGES))), ControlGroups().memory_limit());
  return std::clamp(most - bytes_of(pages.resident - pages.file_backed), 0.0, address_space_left());
}

double address_space_left() {
  return std::min(left_under(RLIMIT_AS, &Pages::mapped), left_under(RLIMIT_DATA, &Pages::writable));
}

double processor_quota() { return ControlGroups().processor_quota(); }

void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void around_fork(void (*before)(), void (*after)()) { pthread_atfork(before, after, after); }

Library::Library(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) failure_ = dlerror();
}

Library Library::of_the_program() {
  Library program;
  program.handle_ = dlopen(nullptr, RTLD_LAZY);
  return program;
}

void* Library::address_of(const char* name) const { return dlsym(handle_, name); }

}  // namespace eigenweave::os
