// Trades reverse sweeps for forward ones, which need no tape and merge into one pass of higher order.
#pragma once

#include "middle/grad/activity.h"

namespace msc::grad {

// Whether the mode cannot change the answer: nothing active is a Custom, or an integer, which truncates.
bool is_smooth(const ir::Module& module, const ir::Function& function, const ActivitySeeds& interest);

// Turns an outlined Grad by a few scalars, or by a few in each of rows that never mix, into a call of forward
// derivatives. Straight-line code that is not `nested` in another transformation is best left to reverse mode.
bool go_forward(ir::Module& module, ir::Function& function, ir::Op& grad, bool nested);

// If the Grad's function holds another Grad, makes it yield <seed, output>, so that `contract` finds the product.
void expose_seeds(ir::Module& module, ir::Op& grad);

// Replaces <c, grad f> by the derivative of f along c, where nothing else that is `differentiated` uses the gradient.
bool contract(ir::Module& module, ir::Function& function, const std::vector<bool>& differentiated);

}  // namespace msc::grad
