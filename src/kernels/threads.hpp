#pragma once

#include <eigenweave/core/function_ref.hpp>

namespace eigenweave::kernels {

constexpr int most_threads = 4096;

int default_threads();

/// Calls `work(worker)` on up to `threads` threads, the calling one among them. It must not throw.
void run_team(int threads, FunctionRef<void(int)> work);

/// Whether this thread is inside `run_team`.
bool on_team();

int current_core();

/// Moves this thread if it is on that core, without binding it, and returns whether it did. In a virtual machine Linux
/// often starts a thread on its parent's core and leaves it there for 20 ms, which is all the time that a small job
/// has.
bool leave_core(int core);

}  // namespace eigenweave::kernels
