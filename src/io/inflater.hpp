#pragma once

#include <libdeflate.h>

#include <memory>
#include <new>

namespace eigenweave::io {

/// Owns a decompressor of libdeflate.
class Inflater {
 public:
  Inflater() {
    if (!state_) throw std::bad_alloc();
  }

  libdeflate_decompressor* get() const { return state_.get(); }

 private:
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state_{libdeflate_alloc_decompressor(),
                                                                                      &libdeflate_free_decompressor};
};

}  // namespace eigenweave::io
