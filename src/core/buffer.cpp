#include <eigenweave/core/buffer.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace eigenweave::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

bool is_large(std::size_t bytes) { return bytes >= huge_page; }

}  // namespace

void* allocate_bytes(std::size_t bytes) {
  if (!is_large(bytes)) return ::operator new(bytes);
  void* memory = ::operator new (bytes, std::align_val_t{huge_page});
#ifdef __linux__
  madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: first touches get several times cheaper where it is taken.
#endif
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
