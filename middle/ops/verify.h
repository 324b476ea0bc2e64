// Checks that a module is well formed, so that no pass need doubt its input.
#pragma once

#include "middle/ir/ir.h"

namespace msc::ir {

// Checks scopes, types and the signatures of regions and calls. Throws OpError, naming the function, the operation
// and the cause.
void verify(const Module& module);

}  // namespace msc::ir
