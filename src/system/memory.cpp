#include "system/memory.hpp"

#include <cmath>

#include <eigenweave/core/error.hpp>

namespace eigenweave::detail {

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
