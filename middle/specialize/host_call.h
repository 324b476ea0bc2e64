// `_msc.host_call`: an ordered call of a library function from compiled or recorded code.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

Value host_call(const py::Args& args);

}  // namespace msc::specialize
