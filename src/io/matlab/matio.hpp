#pragma once

#include <matio.h>

#include <memory>

#include "io/lazy_library.hpp"

#define MATIO(name) EIGENWEAVE_SYMBOL(MatioUse::library(), name)

namespace eigenweave::io {

/// A turn at matio, which reports some damage only to its log.
class MatioUse {
 public:
  MatioUse() {
    complaint().clear();
    // The message is const in newer versions.
    MATIO(Mat_LogInitFunc)
    ("eigenweave", [](int level, auto* message) {
      if (level <= MATIO_LOG_LEVEL_WARNING && complaint().empty()) complaint() = message;
    });
  }
  MatioUse(const MatioUse&) = delete;
  MatioUse& operator=(const MatioUse&) = delete;
  /// matio cannot tell which handler it had, so it gets its own back, which prints.
  ~MatioUse() { MATIO(Mat_LogInit)("matio"); }

  static const LazyLibrary& library() {
    static const LazyLibrary matio(EIGENWEAVE_MATIO_LIBRARY);
    return matio;
  }

  static void expect(bool sound) {
    if (sound && complaint().empty()) return;
    refuse("is not a sound MATLAB file", complaint().empty() ? "" : ": ", complaint());
  }

 private:
  static std::string& complaint() {
    static std::string first;
    return first;
  }

  std::lock_guard<std::mutex> lock_{hdf5_turn};
};

using MatFile = std::unique_ptr<mat_t, int (*)(mat_t*)>;

inline std::shared_ptr<matvar_t> owned(matvar_t* variable) {
  return variable != nullptr ? std::shared_ptr<matvar_t>(variable, &MATIO(Mat_VarFree)) : nullptr;
}

}  // namespace eigenweave::io
