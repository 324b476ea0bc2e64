// Forward mode, to any order and along several directions at once. It takes a function, and gives one in which each
// active value of a loop, a branch or a call is joined by its derivatives. For order 2 along the seed 1:
//
//   loop %0 (%x) {           loop %0, 1.0, 0.0 (%x, %dx, %ddx) {
//     test (lt %x, 10), %x     test (lt %x, 10), %x, %dx, %ddx
//     yield (mul %x, %x)       yield x * x, 2 * (x * dx), 2 * (x * ddx + dx * dx)
//   }                        }
//
// There is no tape, and code size is polynomial in the order. series.h derives the straight-line code.
#pragma once

#include "middle/grad/activity.h"

namespace msc::grad {

// Returns a function that computes an outlined Jvp from its operands. The callee's active transformations must have
// been expanded, but for those that `can_merge`: they remain, as Jvps of higher order.
ir::Function& expand_derivatives(ir::Module& module, const ir::Function& caller, const ir::Op& op);

// Whether `inner`, in the function that `outer` differentiates, can take on its directions. That needs the inner
// seeds to be constant, and the inner inputs to be constant or the function's own parameters.
bool can_merge(const Derivatives& outer, const Activity& activity, const ir::Function& function, const ir::Op& inner);

}  // namespace msc::grad
