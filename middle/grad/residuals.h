// Brings the forward values that the backward sweep names into its scope.
//
// In a loop or a called function, a value is either pushed on a tape or recomputed from others that are. The choice is
// a minimum cut, weighted by bytes and by the depth of loops, so `exp(k + v)` keeps the vector and not the matrix, and
// a read from an array that the loop updates keeps the element and not the array.
#pragma once

#include "middle/grad/sweeps.h"
#include "middle/grad/tapes.h"

namespace msc::grad {

// For the function that is differentiated, whose two sweeps will share a body. Values in its arms stay out of scope
// until `export_from_arms`.
void settle_residuals(Sweeps& sweeps, Tapes& tapes);

// For a function that it calls. The backward sweep's own arguments are in scope.
void settle_residuals_of_callee(Sweeps& sweeps, Tapes& tapes);

// An arm that is in no loop runs at most once, so it needs no tape: what its mirror names becomes a result of the If.
void export_from_arms(Sweeps& sweeps);

}  // namespace msc::grad
