// The native module `_random`: NumPy's streams and distributions, and initial weights. _random.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::random {

void define_natives(py::Module& module);

}  // namespace msc::random
