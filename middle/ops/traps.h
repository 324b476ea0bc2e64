// Decides whether an operation can fail at run time.
#pragma once

#include "middle/ir/ir.h"

namespace msc::ir {

// Whether the operation itself, its regions and callee aside, can fail at run time for a reason other than memory.
bool may_trap(const Function& function, const Op& op);

}  // namespace msc::ir
