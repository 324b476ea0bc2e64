// Reverse mode, as a sequence of steps: linearize.h, transpose.h, residuals.h, tapes.h and replay.h.
#pragma once

#include <optional>

#include "middle/ir/ir.h"

namespace msc::grad {

// Returns a function that computes an outlined Grad from its operands. The callee must hold no transformation.
// With a budget, in bytes, a loop whose tapes outgrow it is replayed in segments.
ir::Function& expand_reverse(ir::Module& module, const ir::Function& caller, const ir::Op& op,
                             std::optional<std::int64_t> tape_budget);

}  // namespace msc::grad
