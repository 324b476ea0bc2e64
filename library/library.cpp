#include "library/library.h"

#include "frontend/embed/embedded.h"
#include "frontend/objects/hints.h"
#include "frontend/objects/interpreter.h"
#include "library/native/arrays/arrays.h"
#include "library/native/arrays/composites.h"
#include "library/native/arrays/family.h"
#include "library/native/compiler/compiler.h"
#include "library/native/files/files.h"
#include "library/native/mpi/mpi.h"
#include "library/native/random/random.h"

extern "C" const char msc_python_library[];

namespace msc::library {

tracing::ArrayLibrary install() {
  embed::mount(msc_python_library);
  py::reserve_module("mindspore");
  py::reserve_module("msc");
  py::reserve_module("numpy");
  py::reserve_module("scipy");
  py::add_upstream_names("_library_names");
  py::register_module("_msc", arrays::define_natives);
  py::register_module("_msc", arrays::define_composites);
  py::register_module("_msc", compiler::define_natives);
  py::register_module("_random", random::define_natives);
  py::register_module("_files", files::define_natives);
  py::register_module("_mpi", mpi::define_natives);
  return {
      .tensor_class = [] { return arrays::class_of(arrays::Family::Tensor); },
      .numpy_class = [] { return arrays::class_of(arrays::Family::NumPy); },
      .complex_formula =
          [](const py::Args& args) { return py::call(py::import_from("_array.complex_formulas", "apply"), args); },
      .float_formula =
          [](const py::Args& args) { return py::call(py::import_from("_array.float_formulas", "apply"), args); },
  };
}

}  // namespace msc::library
