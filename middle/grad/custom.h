// The derivatives of a Custom that its rule does not give.
#pragma once

#include "middle/grad/activity.h"

namespace msc::grad {

enum class Sweep : std::uint8_t { Forward, Reverse, NestedReverse };

// A `bprop` gives the gradients of the inputs, from those of the outputs. The forward region may also capture values,
// and yield what it stored elsewhere. Where those are active, this extends the backward region by a Grad of the forward
// one:
//   custom x {x: yield x * w} {x, y, dy: yield bprop(dy)}
//   custom x, w {x, w: yield x * w} {x, w, y, dy: yield bprop(dy), grad of x * w by w, seeded with dy}
// A tangent rule that a reverse sweep meets, or that is incomplete, is first replaced by its transpose.
// Before a reverse sweep that is differentiated again, it also applies RuleMap::shifted where that is needed.
// It gives the functions that it changed. Expand those, and repeat until there are none.
std::vector<ir::Function*> complete_customs(ir::Module& module, const ir::Function& root, const ActivitySeeds& seeds,
                                            Sweep sweep);

}  // namespace msc::grad
