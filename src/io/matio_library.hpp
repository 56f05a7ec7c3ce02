#pragma once

#include <dlfcn.h>
#include <matio.h>

#include <eigenweave/core/error.hpp>

namespace eigenweave::io {

/// The functions of matio, which is loaded on first use: with HDF5 and its dozens of libraries it would otherwise
/// double the start-up time of every run.
class Matio {
  void* library_ = dlopen(EIGENWEAVE_MATIO_LIBRARY, RTLD_NOW | RTLD_LOCAL);

  template <class Function>
  Function* find(const char* name) const {
    void* symbol = library_ != nullptr ? dlsym(library_, name) : nullptr;
    if (symbol == nullptr) throw Error("MATLAB files need the library " EIGENWEAVE_MATIO_LIBRARY "; install matio");
    return reinterpret_cast<Function*>(symbol);
  }

 public:
  decltype(&Mat_LogInitFunc) log_to = find<decltype(Mat_LogInitFunc)>("Mat_LogInitFunc");
  decltype(&Mat_Open) open = find<decltype(Mat_Open)>("Mat_Open");
  decltype(&Mat_CreateVer) create = find<decltype(Mat_CreateVer)>("Mat_CreateVer");
  decltype(&Mat_GetVersion) version = find<decltype(Mat_GetVersion)>("Mat_GetVersion");
  decltype(&Mat_Close) close = find<decltype(Mat_Close)>("Mat_Close");
  decltype(&Mat_VarReadNextInfo) next_info = find<decltype(Mat_VarReadNextInfo)>("Mat_VarReadNextInfo");
  decltype(&Mat_VarRead) read = find<decltype(Mat_VarRead)>("Mat_VarRead");
  decltype(&Mat_VarCreate) make_variable = find<decltype(Mat_VarCreate)>("Mat_VarCreate");
  decltype(&Mat_VarWrite) write = find<decltype(Mat_VarWrite)>("Mat_VarWrite");
  decltype(&Mat_VarFree) free = find<decltype(Mat_VarFree)>("Mat_VarFree");
};

}  // namespace eigenweave::io
