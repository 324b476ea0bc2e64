// For a copy of code that has already run once.
#pragma once

#include "middle/ir/ir.h"

namespace msc::ir {

// Removes the prints from the region, and makes its polls find nothing. A Custom's backward region has not run yet.
void silence(Function& function, Region& region);

}  // namespace msc::ir
