// The tensor half of the native module `_msc`, which library/native/arrays/_msc.pyi documents. It gives primitives the
// manners of MindSpore and NumPy: promotion, broadcasting, indexing and views.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::arrays {

// Adds Array, with its operators, and the functions on arrays.
void define_natives(py::Module& module);

}  // namespace msc::arrays
