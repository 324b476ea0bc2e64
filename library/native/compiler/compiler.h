// The half of `_msc` through which the library compiles and transforms functions. _msc.pyi describes each native.
#pragma once

#include "frontend/objects/classes.h"
#include "middle/ir/ir.h"

namespace msc::compiler {

void define_natives(py::Module& module);

// The IR of function(*arguments), as specialize::specialize_call gives it. The rest is as `_msc.Compiled` takes it.
ir::Module ir_of_call(const py::Value& function, const py::Value& arguments, const py::Value& dialect,
                      const py::Value& signature);

}  // namespace msc::compiler
