// Moves pure, loop-invariant operations out of their loop, so that they run once, and `grad` does not tape them.
//
//   loop (v) { k = exp r; yield v * k }   =>   k = exp r; loop (v) { yield v * k }
//
// One that may trap stays, since the loop may not reach it. So does a slice or a broadcast that nothing hoisted reads:
// it costs nothing where it is fused, and would take memory outside.
#pragma once

#include "middle/ir/ir.h"

namespace msc::renormalize {

// Returns whether anything moved.
bool hoist_invariants(ir::Function& function);

}  // namespace msc::renormalize
