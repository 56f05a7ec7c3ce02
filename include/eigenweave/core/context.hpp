#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

namespace eigenweave {

/// How far a call has come, as Context::progress is told.
struct Progress {
  std::string_view stage;          ///< The running stage, such as "neighbors". Valid only during the callback.
  std::optional<double> fraction;  ///< The share of the stage that is done; none if its length is unknown.
};

/// How a call may use the machine.
struct Context {
  int threads = 0;         ///< The most threads to use, BLAS's included. 0 means every core that the process may use.
  std::uint64_t seed = 0;  ///< Fixes the random start vectors, landmarks and sampled rows.
  /// Called on the calling thread when a stage starts, and then about ten times a second. It may throw.
  std::function<void(const Progress&)> progress = {};
  std::stop_token stop = {};  ///< Once triggered, the call throws Cancelled.
  /// The most bytes that the call may hold; beyond it, it throws TooLarge. By default the machine's or the container's.
  std::optional<std::size_t> memory_limit = {};
  int spare_eigenvalues = 0;  ///< How many eigenvalues past the last axis a fit finds too, for Report::spectrum.
};

}  // namespace eigenweave
