#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <span>

namespace eigenweave::kernels {

/// Asks for values that will soon be read. The processor follows a long row by itself.
template <class T>
void prefetch(std::span<T> values) {
  constexpr std::size_t line = 64 / sizeof(T);
  const std::size_t end = std::min(values.size(), 32 * line);
  for (std::size_t at = 0; at < end; at += line) hwy::Prefetch(&values[at]);
  hwy::Prefetch(&values[end - 1]);
  std::atomic_signal_fence(std::memory_order_acq_rel);  // Or GCC finds that this function does nothing, and drops it.
}

}  // namespace eigenweave::kernels
