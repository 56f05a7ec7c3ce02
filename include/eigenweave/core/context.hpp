#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

namespace eigenweave {

struct Progress {
  std::string_view stage;
  std::optional<double> fraction;  ///< Of this stage, from 0 to 1. An iteration of unknown length has none.
};

/// How a call may use the machine.
struct Context {
  int threads = 0;         ///< BLAS's included. 0 means every core that the process may use.
  std::uint64_t seed = 0;  ///< Of start vectors, landmarks and sampled rows.
  /// Called on the calling thread when a stage starts, and then about ten times a second. It may throw.
  std::function<void(const Progress&)> progress = {};
  std::stop_token stop = {};                     ///< Once triggered, the call throws Cancelled.
  std::optional<std::size_t> memory_limit = {};  ///< In bytes. By default the machine's or the container's.
  int spare_eigenvalues = 0;  ///< How many past the last axis a fit finds too, for the report's `spectrum`.
};

}  // namespace eigenweave
