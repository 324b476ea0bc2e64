// The native module `_files`: tensors in files, checkpoints, zip archives and zlib.
// library/native/_files.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::files {

void define_natives(py::Module& module);

}  // namespace msc::files
