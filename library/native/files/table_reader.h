// `_files.TableReader`: the inner loops of NumPy's `loadtxt` and `genfromtxt`. _files.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::files {

void define_table_reader(py::Module& module);

}  // namespace msc::files
