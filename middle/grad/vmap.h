// Runs a function on every lane at once. It takes a function of one lane, and gives one in which each value that
// differs between lanes has a new axis 0. A primitive is batched by its row's rule. Where lanes may take different
// paths, it loops over them instead, so an arm that a lane does not take cannot trap, make a NaN or loop forever for
// it.
//
//   %1: float32 = exp %0           %1: float32[3] = exp %0
//   %2: float32 = loop %1 {...}    %2: float32[3] = loop 0, undef (%lane, %so_far) {
//                                    test (lt %lane, 3), %so_far
//                                    %y: float32 = loop (gather %1, %lane) {...}
//                                    yield (add %lane, 1), (scatter %so_far, %lane, %y)
//                                  }
#pragma once

#include "middle/ir/ir.h"

namespace msc::grad {

// Returns a function that computes an outlined Map from its operands. The callee must hold no transformation.
ir::Function& expand_map(ir::Module& module, const ir::Function& caller, const ir::Op& op);

}  // namespace msc::grad
