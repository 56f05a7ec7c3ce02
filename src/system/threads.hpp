#pragma once

#include <eigenweave/core/function_ref.hpp>

namespace eigenweave::detail {

constexpr int most_threads = 4096;

/// OpenMP's count, within the container's quota and the room for their stacks.
int default_threads();

/// The count of the job that this thread works for, or 0.
int& current_threads();

/// Calls `work(worker)` on up to `threads` threads, the calling one among them. It must not throw.
void run_team(int threads, FunctionRef<void(int)> work);

/// Whether this thread is inside `run_team`. The caller's own OpenMP regions do not count.
bool on_team();

/// How many of `threads` can run at once if this thread starts a team now.
int threads_at_hand(int threads);

}  // namespace eigenweave::detail
