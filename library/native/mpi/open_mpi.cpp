#include "library/native/mpi/open_mpi.h"

#include <dlfcn.h>

#include "frontend/objects/errors.h"

namespace msc::mpi {

// Its plug-ins look for its symbols in the global scope.
OpenMpi::OpenMpi() : library_(dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL)) {
  if (!library_)
    py::raise("RuntimeError", "communication needs Open MPI (Debian's package openmpi-bin): {}", dlerror());
}

OpenMpi::Handle OpenMpi::handle(const char* name) const { return symbol((std::string("ompi_mpi_") + name).c_str()); }

void* OpenMpi::symbol(const char* name) const {
  void* address = dlsym(library_, name);
  if (!address) py::raise("RuntimeError", "this MPI library has no {}", name);
  return address;
}

}  // namespace msc::mpi
