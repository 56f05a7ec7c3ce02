#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace eigenweave {
namespace detail {

void* allocate_bytes(std::size_t bytes);
/// First touches of a large block then cost several times less, where the system takes the advice.
void advise_huge_pages(void* memory, std::size_t bytes) noexcept;
void free_bytes(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class Other>
  explicit BufferAllocator(const BufferAllocator<Other>& /*unused*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bytes(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_bytes(memory, count * sizeof(T)); }
  template <class Element>
  void construct(Element* place) {
    ::new (static_cast<void*>(place)) Element;
  }
  bool operator==(const BufferAllocator&) const = default;
};

}  // namespace detail

/// A vector for large data: `Buffer<T>(n)` and `resize(n)` leave numbers unset, and large ones sit on huge pages.
template <class T>
using Buffer = std::vector<T, detail::BufferAllocator<T>>;

}  // namespace eigenweave
