// Open MPI's interface, opened at run time so that msc neither builds nor starts with it.
#pragma once

#include "support/shared_library.h"

namespace msc::mpi {

class OpenMpi {
 public:
  using Handle = void*;  // A communicator, a group, a data type or an operation.

  OpenMpi();  // Raises RuntimeError if the library is missing.

  // A predefined handle, such as "comm_world", "float" or "op_sum".
  Handle handle(const char* name) const;

  // Calls an MPI function. An error in one ends the job, which is MPI's default.
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    reinterpret_cast<int (*)(Arguments...)>(symbol(name))(arguments...);
  }

 private:
  void* symbol(const char* name) const;

  SharedLibrary library_;
};

}  // namespace msc::mpi
