// Moves a scalar draw ahead of the arithmetic that does not feed it. A draw is a call, across which no float stays in a
// register. In `x += a * x + rng.normal()` the product would go through memory, on the path from one trip to the next.
//
//   p = mul a, x                    s2, z = draw s
//   s2, z = draw s           =>     p = mul a, x
//   q = add p, z                    q = add p, z
#pragma once

#include "middle/ir/ir.h"

namespace msc::fuse {

void advance_draws(ir::Function& function, ir::Region& region);

}  // namespace msc::fuse
