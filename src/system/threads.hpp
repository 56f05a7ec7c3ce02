#pragma once

#include <eigenweave/core/function_ref.hpp>

namespace eigenweave::detail {

constexpr int most_threads = 4096;

int default_threads();

/// Calls `work(worker)` on up to `threads` threads, the calling one among them. It must not throw.
void run_team(int threads, FunctionRef<void(int)> work);

/// Whether this thread is inside `run_team`.
bool on_team();

}  // namespace eigenweave::detail
