// The native module `_mpi`: collective operations between processes. _mpi.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::mpi {

void define_natives(py::Module& module);

// Call it when the program has succeeded. A process that exits without it makes the launcher end the others.
void finish();

}  // namespace msc::mpi
