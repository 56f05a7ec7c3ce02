#pragma once

#include <hdf5.h>

#include <mutex>

#include "io/lazy_library.hpp"

#define HDF5(name) EIGENWEAVE_SYMBOL(Hdf5Turn::library(), name)

namespace eigenweave::io {

/// A turn at HDF5, and so at matio, which two threads may not use at once. While it lasts, HDF5's errors are noted here
/// and not printed.
class Hdf5Turn {
 public:
  Hdf5Turn() {
    HDF5(H5open)();
    HDF5(H5Eget_auto2)(H5E_DEFAULT, &outer_handler_, &outer_data_);
    HDF5(H5Eset_auto2)(H5E_DEFAULT, note_error, this);
  }
  Hdf5Turn(const Hdf5Turn&) = delete;
  Hdf5Turn& operator=(const Hdf5Turn&) = delete;
  ~Hdf5Turn() { HDF5(H5Eset_auto2)(H5E_DEFAULT, outer_handler_, outer_data_); }

  bool met_error() const { return met_error_; }

  static const LazyLibrary& library() {
    static const LazyLibrary hdf5(EIGENWEAVE_HDF5_LIBRARY);
    return hdf5;
  }

 private:
  static herr_t note_error(hid_t /*stack*/, void* turn) {
    static_cast<Hdf5Turn*>(turn)->met_error_ = true;
    return 0;
  }

  inline static std::mutex mutex;
  std::lock_guard<std::mutex> lock_{mutex};
  H5E_auto2_t outer_handler_ = nullptr;
  void* outer_data_ = nullptr;
  mutable bool met_error_ = false;
};

}  // namespace eigenweave::io
