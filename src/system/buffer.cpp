#include <eigenweave/core/buffer.hpp>

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace eigenweave::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

bool is_large(std::size_t bytes) { return bytes >= huge_page; }

}  // namespace

void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef __linux__
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void* allocate_bytes(std::size_t bytes) {
  if (!is_large(bytes)) return ::operator new(bytes);
  void* memory = ::operator new (bytes, std::align_val_t{huge_page});
  advise_huge_pages(memory, bytes);
  return memory;
}

void free_bytes(void* memory, std::size_t bytes) noexcept {
  if (is_large(bytes)) {
    ::operator delete (memory, std::align_val_t{huge_page});
  } else {
    ::operator delete(memory);
  }
}

}  // namespace eigenweave::detail
