#pragma once

#include <string>

#include <eigenweave/core/error.hpp>

#include "system/os.hpp"

namespace eigenweave::io {

/// A library that is loaded on first use. HDF5 and matio bring dozens of others, which would slow the start of every
/// run by half.
class LazyLibrary {
 public:
  explicit LazyLibrary(const char* file) : file_(file), library_(file) {
    if (!library_) throw Error(text("this file needs the library ", file, "; install it (", library_.failure(), ')'));
  }

  /// A function or a variable.
  template <class Symbol>
  Symbol& find(const char* name) const {
    Symbol* const symbol = library_.find<Symbol>(name);
    if (symbol == nullptr) throw Error(text("the library ", file_, " lacks ", name));
    return *symbol;
  }

 private:
  std::string file_;
  os::Library library_;
};

}  // namespace eigenweave::io

/// The library's symbol, with the type that its header declares.
#define EIGENWEAVE_SYMBOL(library, name) (library).find<decltype(name)>(#name)
