// The native module `_numeric`: what the numpy library cannot compose from tensor primitives. Its functions compute
// on the host and have no derivatives. frontend/library/_numeric.pyi documents them.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::numeric {

void define_natives(py::Module& module);

}  // namespace msc::numeric
