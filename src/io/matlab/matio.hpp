#pragma once

#include <matio.h>

#include <memory>

#include "io/hdf5_turn.hpp"

#define MATIO(name) EIGENWEAVE_SYMBOL(matio_library(), name)

namespace eigenweave::io {

/// Use it during an Hdf5Turn. Its log is left to the program, since a handler that is replaced cannot be put back.
inline const LazyLibrary& matio_library() {
  static const LazyLibrary matio(EIGENWEAVE_MATIO_LIBRARY);
  return matio;
}

using MatFile = std::unique_ptr<mat_t, int (*)(mat_t*)>;

inline std::shared_ptr<matvar_t> owned(matvar_t* variable) {
  return variable != nullptr ? std::shared_ptr<matvar_t>(variable, &MATIO(Mat_VarFree)) : nullptr;
}

}  // namespace eigenweave::io
