// Trades reverse sweeps for forward ones, which need no tape and merge into one pass of higher order. Both rewrites
// take an outlined Grad, and give Jvps of the scalar p(x) = sum(seed * f(x)):
//
//   go_forward   %g: float32[2] = grad f %x        %a, %b = jvp p %x, along [1, 0] and along [0, 1]
//                                                  %g = concat %a, %b
//
//   contract     %g = grad f %x                    %s = jvp p %x, along %c
//                %s = sum (mul %g, %c)
#pragma once

#include "middle/grad/activity.h"

namespace msc::grad {

// Whether the mode cannot change the answer: nothing active is a Custom, or an integer, which truncates.
bool is_mode_independent(const ir::Module& module, const ir::Function& function, const ActivitySeeds& seeds);

// Applies to a Grad by a few scalars, or by a few in each of lanes that never mix, and returns whether it did.
// Straight-line code that is not `nested` in another transformation is best left to reverse mode.
bool go_forward(ir::Module& module, ir::Function& function, ir::Op& grad, bool nested);

// If the Grad's function holds another Grad, makes it yield <seed, output>, so that `contract` finds the product.
void expose_seeds(ir::Module& module, ir::Op& grad);

// Applies where no other output that is `differentiated` uses the gradient, and returns whether it did.
bool contract(ir::Module& module, ir::Function& function, const std::vector<bool>& differentiated);

}  // namespace msc::grad
