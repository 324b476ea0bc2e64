// The native module `unicodedata`.
#pragma once

#include "frontend/python/classes.h"

namespace msc::builtins {

void fill_unicodedata(py::Module& module);

}  // namespace msc::builtins
