// Replaces each complex value by two real ones, so that no later pass needs to know of complex numbers.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Complex tensors remain only where the host sees them: the entry's arguments and results, and those of effects.
// A gradient then is dL/dx + i dL/dy at x + iy, which is MindSpore's convention.
void split_complex(ir::Module& module);

}  // namespace msc::passes
