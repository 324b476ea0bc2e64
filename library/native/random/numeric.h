// The native module `_numeric`: what NumPy and linear algebra need beyond `_msc`.
// library/native/_numeric.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::numeric {

void define_natives(py::Module& module);

}  // namespace msc::numeric
