// The fuse pass: groups elementwise work, views, reductions and matrix products into Kernel operations, so that their
// intermediate values never reach memory.
//
//   %1 = exp %0                   %4 = kernel {
//   %2 = sum<1> %1                  %5 = exp %0
//   %3 = broadcast %2, 2, 3         %6 = sum<1> %5
//   %4 = div %1, %3                 yield (div %5, (broadcast %6, 2, 3))
//                                 }
//
// Its steps are prepare.h, inlining.h and grouping.h. kernel.h gives the loops that a back end compiles.
#pragma once

#include "middle/ir/ir.h"

namespace msc::fuse {

// Takes derivative-free IR, fused already or not. What stays outside kernels is control flow, effects, tapes,
// Dim, Reshape, Concat, arithmetic on single elements, and the primitives that no kernel can hold.
void fuse(ir::Module& module);

}  // namespace msc::fuse
