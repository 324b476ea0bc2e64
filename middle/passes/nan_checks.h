// For --check-nan: follows each float operation by a check that it made no NaN from operands without one.
//
//   y = log x     =>     y = log x
//                        check @FloatingPointError "'log' made a NaN" not(y != y and not x != x)
//
// Each loop gains a count of its trips.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// The message names the operation, the order of derivative that it computes, and the trip of its innermost loop.
void add_nan_checks(ir::Module& module);

}  // namespace msc::passes
