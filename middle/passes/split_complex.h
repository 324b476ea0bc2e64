// Replaces each complex value by two real ones, so that no later pass needs to know of complex numbers. The library has
// already written all complex arithmetic but sums in terms of `real`, `imag` and `complex`.
//
//   z: complex64 = add a, b            z_re: float32 = add a_re, b_re
//   y: float32 = imag z        =>      z_im: float32 = add a_im, b_im       # y is z_im.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Complex tensors remain only where the host sees them: the entry's arguments and results, and those of effects.
// A gradient then is dL/dx + i dL/dy at x + iy, which is MindSpore's convention.
void split_complex(ir::Module& module);

}  // namespace msc::passes
