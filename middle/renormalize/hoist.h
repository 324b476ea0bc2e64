// Moves pure, loop-invariant operations out of their loop. One that may trap stays, since the loop may not reach
// it. So does a view or a broadcast that nothing hoisted reads: it costs nothing where it is fused.
#pragma once

#include "middle/ir/ir.h"

namespace msc::renormalize {

// Returns whether anything moved.
bool hoist_invariants(ir::Function& function);

}  // namespace msc::renormalize
