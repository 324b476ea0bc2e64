#include "library/native/mpi/open_mpi.h"

#include "frontend/objects/errors.h"

namespace msc::mpi {

// Its plug-ins look for its symbols in the global scope.
OpenMpi::OpenMpi() : library_({"libmpi.so.40"}, /*is_global=*/true) {
  if (!library_)
    py::raise("RuntimeError", "communication needs Open MPI (Debian's package openmpi-bin): {}", library_.error());
}

OpenMpi::Handle OpenMpi::handle(const char* name) const { return symbol((std::string("ompi_mpi_") + name).c_str()); }

void* OpenMpi::symbol(const char* name) const {
  void* address = library_.find(name);
  if (!address) py::raise("RuntimeError", "this MPI library has no {}", name);
  return address;
}

}  // namespace msc::mpi
