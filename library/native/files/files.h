// The native module `_files`: tensors in files, and the .ckpt format. _files.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::files {

void define_natives(py::Module& module);

}  // namespace msc::files
