// The native module `unicodedata`.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::builtins {

void fill_unicodedata(py::Module& module);

}  // namespace msc::builtins
