// Opens one of NVIDIA's libraries at run time, so that one executable works with or without it. A subclass lists the
// functions that msc calls, and NVIDIA's own header gives their types:
//
//   struct Driver : Library {
//     MSC_FUNCTION(cuMemAlloc);  // decltype(&::cuMemAlloc_v2) cuMemAlloc_v2 = the symbol "cuMemAlloc_v2";
//   };
#pragma once

#include <string>

#include "middle/tensor/error.h"
#include "support/shared_library.h"

// The second level lets the header's macros expand first, so the type and the symbol are always of one version.
#define MSC_FUNCTION(name) MSC_FUNCTION_EXPORTED_AS(name)
#define MSC_FUNCTION_EXPORTED_AS(name) decltype(&::name) name = require<decltype(::name)>(#name)

namespace msc::cuda {

// The error for a GPU or a library that cannot be used.
inline ir::OpError unavailable(std::string reason) { return {"RuntimeError", std::move(reason)}; }

// What a library is called, in its release for CUDA 13 and in that for CUDA 12.
struct LibraryNames {
  const char* title;
  struct {
    const char* soname;
    const char* pip_package;
  } releases[2];
};

// Constructing one throws OpError if the library, or a function of it, is missing.
class Library {
 public:
  const char* title() const { return title_; }
  std::string path() const { return file_.path(); }

 protected:
  Library(const char* title, SharedLibrary file) : title_(title), file_(std::move(file)) {}
  Library(const LibraryNames& names, int driver_major);  // Finds the newest release that such a driver runs.

  template <class Function>
  Function* require(const char* name) const {
    if (Function* function = file_.find<Function>(name)) return function;
    throw unavailable(path() + " is too old: it has no " + name);
  }

  const char* title_;
  SharedLibrary file_;
};

}  // namespace msc::cuda
