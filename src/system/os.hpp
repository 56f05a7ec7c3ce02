#pragma once

#include <cstddef>
#include <limits>
#include <string>

// All that the core asks of the operating system. The folders posix and windows each answer it.

namespace eigenweave::os {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// How many more bytes this process can hold, under the machine's size, its container's limit and its own.
double memory_left();

/// How many more bytes it may map, whether or not it touches them. Quick to ask where there is no limit.
double address_space_left();

/// How many cores' worth of time its container may use.
double processor_quota();

void advise_huge_pages(void* memory, std::size_t bytes) noexcept;

/// Has every later fork call `before`, and then `after` in both processes. The newest `before` is called first.
void around_fork(void (*before)(), void (*after)() = nullptr);

/// A shared library that stays loaded, and whose names no other library sees.
class Library {
 public:
  explicit Library(const std::string& file);
  /// The program and the libraries that it links.
  static Library of_the_program();

  explicit operator bool() const { return handle_ != nullptr; }
  /// Why it could not be loaded.
  const std::string& failure() const { return failure_; }

  /// A function or a variable, or null.
  template <class Symbol>
  Symbol* find(const char* name) const {
    return *this ? reinterpret_cast<Symbol*>(address_of(name)) : nullptr;
  }

 private:
  Library() = default;
  void* address_of(const char* name) const;

  void* handle_ = nullptr;
  std::string failure_;
};

}  // namespace eigenweave::os
