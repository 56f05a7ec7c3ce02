#include "system/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>

#include <eigenweave/core/error.hpp>

namespace eigenweave::detail {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

double limit_in(const std::filesystem::path& file) {
  double bytes = 0;
  return std::ifstream(file) >> bytes ? bytes : unlimited;
}

// A control group is bound by every ancestor's limit too. Its line is "0::/path", or in version 1 "4:memory:/path".
double container_limit() {
  double limit = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::/");
    const std::size_t start = line.find(":/");
    if (start == std::string::npos || (!unified && line.find("memory") > start)) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (std::filesystem::path group = line.substr(start + 2);; group = group.parent_path()) {
      limit = std::min(limit, limit_in(root / group / (unified ? "memory.max" : "memory.limit_in_bytes")));
      if (group.empty()) break;
    }
  }
  return limit;
}

double process_limit(int resource) {
  rlimit limit{};
  const bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return limited ? static_cast<double>(limit.rlim_cur) : unlimited;
}

}  // namespace

double system_memory_left() {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double mapped = 0;
  double resident = 0;
  double file_backed = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> file_backed;
  const double held = (resident - file_backed) * page;
  const double physical = std::min(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page, container_limit());
  return std::max(
      0.0, std::min({physical - held, process_limit(RLIMIT_DATA) - held, process_limit(RLIMIT_AS) - mapped * page}));
}

std::string describe_bytes(double bytes) {
  for (const char* unit : {"bytes", "kB", "MB", "GB"}) {
    if (bytes < 1000) return text(std::round(bytes * 10) / 10, ' ', unit);
    bytes /= 1000;
  }
  return text(std::round(bytes * 10) / 10, " TB");
}

void Ledger::charge(std::size_t bytes) {
  const auto held = static_cast<double>(held_ += static_cast<std::ptrdiff_t>(bytes));
  if (held <= limit_) return;
  release(bytes);
  throw TooLarge(text("the job needs over ", describe_bytes(held), " of memory with its input, and the limit is ",
                      describe_bytes(limit_), "; use fewer rows, neighbors or dimensions, or set landmarks"));
}

Ledger*& Ledger::current() {
  thread_local Ledger* ledger = nullptr;
  return ledger;
}

}  // namespace eigenweave::detail
