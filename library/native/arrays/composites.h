// What NumPy's arrays of strings, records and objects need from C++. They are Python objects that are made of arrays of
// numbers (numpy/_composite.py), so nothing below the library knows of them.
#pragma once

namespace msc::py {
class Module;
}

namespace msc::arrays {

// Also makes each native that the module has so far pass a call with such an array, or with its dtype, to the function
// of the same name in numpy/_stand_ins.py. So whatever is written over these natives takes those arrays too.
void define_composites(py::Module& module);

}  // namespace msc::arrays
