// Opens NVIDIA's libraries at run time, so that one executable works with or without them. A function's type comes from
// NVIDIA's header, and its address from the library when it is first called:
//
//   MSC_FUNCTION(driver, cuMemAlloc)(&address, bytes)   // The symbol "cuMemAlloc_v2", as a decltype(&cuMemAlloc_v2).
//
// So call only what the oldest release in docs/cuda.md exports, or test the version first.
#pragma once

#include <string>

#include "middle/tensor/error.h"
#include "support/shared_library.h"

// The second level lets the header's macros expand first, so the type and the symbol are always of one version.
#define MSC_FUNCTION(library, name) MSC_FUNCTION_EXPORTED_AS(library, name)
#define MSC_FUNCTION_EXPORTED_AS(library, name)                                        \
  [&] {                                                                                \
    static auto* const function = (library).template require<decltype(::name)>(#name); \
    return function;                                                                   \
  }()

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

class Library {
 public:
  Library(const char* title, SharedLibrary file) : title_(title), file_(std::move(file)) {}
  // Finds the newest release that such a driver runs. Throws OpError if there is none.
  Library(const LibraryNames& names, int driver_major);

  const char* title() const { return title_; }
  std::string path() const { return file_.path(); }

  template <class Function>
  Function* require(const char* name) const {
    if (Function* function = file_.find<Function>(name)) return function;
    throw unavailable(path() + " is too old: it has no " + name);
  }

 private:
  const char* title_;
  SharedLibrary file_;
};

}  // namespace msc::cuda
