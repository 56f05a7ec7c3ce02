#pragma once

#include <eigenweave/core/function_ref.hpp>

#include "system/os.hpp"

namespace eigenweave::lapack {

/// Calls `use` with the process's BLAS and LAPACK, held to at most `threads` threads, and returns its answer. Returns
/// false instead if there is none, in a parallel loop, or without room for its buffers. `use` must not throw.
bool with_library(int threads, FunctionRef<bool(const os::Library&)> use);

}  // namespace eigenweave::lapack
