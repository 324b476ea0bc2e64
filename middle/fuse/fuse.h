// Groups elementwise work, views, reductions and matrix products into Kernel operations, so that their
// intermediate values never reach memory. kernel.h gives the form that a back end compiles.
#pragma once

#include "middle/ir/ir.h"

namespace msc::fuse {

// Takes derivative-free IR, fused already or not. What stays outside kernels is control flow, effects, tapes,
// Dim, Reshape, Concat, arithmetic on single elements, and the primitives that no kernel can hold.
void fuse(ir::Module& module);

}  // namespace msc::fuse
