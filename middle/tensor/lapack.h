// Calls of LAPACK and its BLAS, which are opened when first needed. Private to this layer.
#pragma once

#include <algorithm>
#include <vector>

#include "middle/tensor/dense.h"
#include "support/shared_library.h"

namespace msc::ir {

inline const SharedLibrary& lapack_library() {
  static const SharedLibrary library({"libopenblas.so.0", "liblapack.so.3"});
  return library;
}

// Opening LAPACK takes as long as factoring a matrix of this order a hundred times.
inline bool is_for_lapack(std::int64_t order) { return order > 48 && lapack_library(); }

// Fortran takes everything by address, then the length of each string.
template <class... Arguments>
void blas(const char* name, Arguments... arguments) {
  using Length = std::size_t;
  auto* routine = lapack_library().find<void(Arguments..., Length, Length, Length, Length)>(name);
  if (!routine)
    throw OpError{"RuntimeError",
                  "this decomposition needs LAPACK, which is not installed (Debian: libopenblas0-pthread)"};
  routine(arguments..., 1, 1, 1, 1);
}

// Gives the status, which is 0 for success.
template <class... Arguments>
int lapack(const char* name, Arguments... arguments) {
  int status = 0;
  blas(name, arguments..., &status);
  return status;
}

// Calls `routine(work, &size)` twice: to ask how much space it wants, and with that space.
template <class T, class Routine>
int with_workspace(Routine routine) {
  T wanted = 0;
  int size = -1;
  routine(&wanted, &size);
  size = std::max(static_cast<int>(std::real(wanted)), 1);
  std::vector<T> work(size);
  return routine(work.data(), &size);
}

}  // namespace msc::ir
