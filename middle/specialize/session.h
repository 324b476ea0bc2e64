// What the driver sees of specialization: the compiling half of `_msc`, and its settings.
#pragma once

#include <functional>

#include "frontend/objects/classes.h"
#include "middle/ir/executor.h"

namespace msc::specialize {

struct Settings {
  ir::Executor* executor = nullptr;              // Compiles specializations.
  ir::Executor* reference = nullptr;             // Runs the derivatives of recorded calls, each of which is used once.
  bool strict = false;                           // A graph that has no specialization is an error, and is not recorded.
  bool checks_nan = false;                       // Compiled code raises FloatingPointError where host code would not.
  std::function<void(const std::string&)> note;  // Shows one line to the user.
};

struct Statistics {
  int compilations = 0;
  double specialize_seconds = 0;
};

Settings& settings();
const Statistics& statistics();

// Adds Compiled, grad, jvp, vjp, vmap, custom, mutable and their kin to the module.
void define_natives(py::Module& module);

// The IR of function(*arguments), at the stage `specialize`. The entry's parameters are the tensors among the
// arguments, in order; other tensors that it reads become constants. Its results are the tensors and
// run-time numbers in the result, in order. It runs nothing, and raises what the function is sure to raise.
// `signature` is None, or as `_msc.Compiled` takes it.
ir::Module specialize_call(const py::Value& function, const py::Args& arguments, bool graph,
                           const py::Value& signature);

// The older tensors that the same call would write, which specialize_call() does not show. It runs nothing.
// Raises if the call carries any other value to the next one.
std::vector<py::Value> tensors_written_by(const py::Value& function, const py::Args& arguments, bool graph);

// For running IR that was loaded from a file: prints, and raises Python exceptions, from the text of the operations.
ir::Host& standalone_host();

}  // namespace msc::specialize
