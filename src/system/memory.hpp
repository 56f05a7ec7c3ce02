#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string>

namespace eigenweave::detail {

/// Such as "3.2 GB".
std::string describe_bytes(double bytes);

/// The bytes that one call holds in buffers, against its limit.
class Ledger {
 public:
  explicit Ledger(double limit) : limit_(limit) {}

  double left() const { return std::max(0.0, limit_ - static_cast<double>(held_)); }

  /// Throws TooLarge if they do not fit.
  void charge(std::size_t bytes);
  void release(std::size_t bytes) noexcept { held_ -= static_cast<std::ptrdiff_t>(bytes); }

  /// The one that this thread's buffers go to, or null.
  static Ledger*& current();

 private:
  double limit_;
  std::atomic<std::ptrdiff_t> held_ = 0;
};

}  // namespace eigenweave::detail
