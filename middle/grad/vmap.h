// Runs a function on every lane at once. Where lanes may take different paths, it loops over them instead, so an
// arm that a lane does not take cannot trap, make a NaN or loop forever for it.
#pragma once

#include "middle/ir/ir.h"

namespace msc::grad {

// Returns a function that computes an outlined Map from its operands. The callee must hold no transformation.
ir::Function& expand_map(ir::Module& module, const ir::Function& caller, const ir::Op& op);

}  // namespace msc::grad
