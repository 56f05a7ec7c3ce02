#include "system/control_groups.hpp"

#include <algorithm>
#include <fstream>
#include <vector>

#include "system/os.hpp"

namespace eigenweave::os {
namespace {

namespace fs = std::filesystem;

// The folders of our groups and of their ancestors, whose limits bind too. A line of the membership is "0::/path" in
// version 2, and "4:cpu,cpuacct:/path" in version 1, where each controller has its own tree.
std::vector<fs::path> folders_of(const ControlGroups& groups, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream lines(groups.membership);
  for (std::string number, controllers, path;
       std::getline(lines, number, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    folders.push_back(controllers.empty() ? groups.mount : groups.mount / controller);
    for (const fs::path& name : fs::path(path).relative_path()) folders.push_back(folders.back() / name);
  }
  return folders;
}

double limit_in(const fs::path& file) {
  double bytes = 0;
  return std::ifstream(file) >> bytes ? bytes : unlimited;
}

// No quota is written as "max" or -1.
double ratio_of(std::istream& quotas, std::istream& periods) {
  double quota = 0;
  double period = 0;
  return quotas >> quota && periods >> period && quota > 0 ? quota / period : unlimited;
}

}  // namespace

double ControlGroups::memory_limit() const {
  double least = unlimited;
  for (const fs::path& folder : folders_of(*this, "memory")) {
    least = std::min({least, limit_in(folder / "memory.max"), limit_in(folder / "memory.limit_in_bytes")});
  }
  return least;
}

double ControlGroups::processor_quota() const {
  double least = unlimited;
  for (const fs::path& folder : folders_of(*this, "cpu")) {
    std::ifstream both(folder / "cpu.max");
    std::ifstream quota(folder / "cpu.cfs_quota_us");
    std::ifstream period(folder / "cpu.cfs_period_us");
    least = std::min({least, ratio_of(both, both), ratio_of(quota, period)});
  }
  return least;
}

}  // namespace eigenweave::os
