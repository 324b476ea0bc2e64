// For a copy of code that has already run once.
#pragma once

#include "middle/ir/ir.h"

namespace msc::ir {

// Removes the prints from the region, and makes its polls find nothing. A Custom's backward region has not run yet.
// The names in its calls get `callee_suffix`, for a caller that has made silent copies of the callees.
void silence(Function& function, Region& region, std::string_view callee_suffix = {});

}  // namespace msc::ir
