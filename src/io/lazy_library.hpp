#pragma once

#include <dlfcn.h>

#include <mutex>
#include <string>

#include <eigenweave/core/error.hpp>

namespace eigenweave::io {

/// A library that is loaded on first use. HDF5 and matio bring dozens of others, which would slow the start of every
/// run by half.
class LazyLibrary {
 public:
  explicit LazyLibrary(const char* file) : file_(file), handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw Error(text("this file needs the library ", file, "; install it (", dlerror(), ')'));
  }

  /// A function or a variable.
  template <class Symbol>
  Symbol& find(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) throw Error(text("the library ", file_, " lacks ", name));
    return *reinterpret_cast<Symbol*>(address);
  }

 private:
  std::string file_;
  void* handle_;
};

/// HDF5, and so matio, may not be used from two threads at once.
inline std::mutex hdf5_turn;

}  // namespace eigenweave::io

/// The library's symbol, with the type that its header declares.
#define EIGENWEAVE_SYMBOL(library, name) (library).find<decltype(name)>(#name)
