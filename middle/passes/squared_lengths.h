// Gives the square of a length its second derivative at zero.
//
// A length has no derivative at zero, and by convention all of its derivatives there are zero. The chain rule then
// makes those of its square zero too, although the square is a polynomial. So where a length r multiplies itself, this
// adds a term that is zero, and varies as the square does at r = 0 alone:
//
//   r = hypot(x, y)              r = hypot(x, y)
//   e = (k * r) * r       =>     e = (k * r) * r + k * (x0 * x0 + y0 * y0),  where x0 = select(r == 0, x, 0)
//
// The lengths are the results of abs, copysign and hypot, moved, selected, cast or scaled. The length of sqrt(s) has
// the square s.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

void smooth_squared_lengths(ir::Module& module);

}  // namespace msc::passes
