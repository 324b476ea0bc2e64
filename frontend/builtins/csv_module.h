// `_csv`, under `csv`: the rows of delimited text. _csv.pyi documents it.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::builtins {

void fill_csv(py::Module& module);

}  // namespace msc::builtins
