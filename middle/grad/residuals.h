// The third step of reverse mode. A residual is a forward value that the backward sweep reads. This takes two sweeps in
// which such reads are out of scope, and pushes each residual on a tape or recomputes it from others that are.
//
//              before                 after
//   forward    %y = mul %x, 2.0       %y = mul %x, 2.0
//   loop                              %next = push %tape, %x
//
//   backward                          %rest, %x2 = pop %tape
//   loop       %1 = mul %g, %x        %1 = mul %g, %x2
//                                     %y2 = mul %x2, 2.0
//              %2 = mul %g, %y        %2 = mul %g, %y2
//
// The choice is a minimum cut, weighted by bytes and by the depth of loops, so `exp(k + v)` keeps the vector and not
// the matrix, and a read from an array that the loop updates keeps the element and not the array.
#pragma once

#include "middle/grad/sweeps.h"
#include "middle/grad/tapes.h"

namespace msc::grad {

// The function that is differentiated runs once, and its two sweeps will share a body; the values of its arms stay out
// of scope until `export_from_arms`. A function that it calls `may_repeat`, so even its outermost values need tapes.
void settle_residuals(Sweeps& sweeps, Tapes& tapes, bool may_repeat);

// An arm that is in no loop runs at most once, so it needs no tape: what its mirror names becomes a result of the If.
void export_from_arms(Sweeps& sweeps);

}  // namespace msc::grad
