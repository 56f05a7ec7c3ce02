#include <eigenweave/core/buffer.hpp>

#include <memory>

#include "system/memory.hpp"
#include "system/os.hpp"

namespace eigenweave::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

// Rows of a cache line's length should not straddle two. Small blocks are many, and aligning them would cost more.
std::size_t alignment_for(std::size_t bytes) {
  if (bytes >= huge_page) return huge_page;
  return bytes >= 16'384 ? 64 : 0;
}

// Small blocks are many and brief, and counting them would make the threads contend.
Ledger* ledger_for(std::size_t bytes) { return bytes >= 65536 ? Ledger::current() : nullptr; }

}  // namespace

void advise_huge_pages(void* memory, std::size_t bytes) noexcept {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) os::advise_huge_pages(memory, bytes);
}

void* allocate_bytes(std::size_t bytes) {
  if (Ledger* ledger = ledger_for(bytes)) ledger->charge(bytes);
  if (alignment_for(bytes) == 0) return ::operator new(bytes);
  void* memory = ::operator new (bytes, std::align_val_t{alignment_for(bytes)});
  advise_huge_pages(memory, bytes);
  return memory;
}

void free_bytes(void* memory, std::size_t bytes) noexcept {
  if (Ledger* ledger = ledger_for(bytes)) ledger->release(bytes);
  if (alignment_for(bytes) > 0) {
    ::operator delete (memory, std::align_val_t{alignment_for(bytes)});
  } else {
    ::operator delete(memory);
  }
}

}  // namespace eigenweave::detail
