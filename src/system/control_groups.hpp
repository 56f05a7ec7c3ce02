#pragma once

#include <filesystem>

namespace eigenweave::os {

/// The limits that Linux puts on a container, in versions 1 and 2 of its control groups. Elsewhere there are none.
struct ControlGroups {
  std::filesystem::path membership = "/proc/self/cgroup";
  std::filesystem::path mount = "/sys/fs/cgroup";

  /// In bytes.
  double memory_limit() const;
  /// In cores.
  double processor_quota() const;
};

}  // namespace eigenweave::os
