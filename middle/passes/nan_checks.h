// For --check-nan: follows each float operation by a check that it made no NaN from operands without one.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// The message names the operation, the order of derivative that it computes, and the trip of its innermost loop.
void add_nan_checks(ir::Module& module);

}  // namespace msc::passes
