#include "library/library.h"

#include "frontend/embed/embedded.h"
#include "frontend/objects/interpreter.h"
#include "library/native/arrays/arrays.h"
#include "library/native/files/files.h"
#include "library/native/mpi/mpi.h"
#include "library/native/random/random.h"
#include "middle/specialize/session.h"

extern "C" const char msc_python_library[];

namespace msc::library {

void install() {
  embed::mount(msc_python_library);
  py::register_module("_msc", arrays::define_natives);
  py::register_module("_msc", specialize::define_natives);
  py::register_module("_random", random::define_natives);
  py::register_module("_files", files::define_natives);
  py::register_module("_mpi", mpi::define_natives);
}

}  // namespace msc::library
