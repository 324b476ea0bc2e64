// The derivatives of a Custom that its backward region does not give.
#pragma once

#include "middle/grad/activity.h"
#include "middle/ops/term.h"

namespace msc::grad {

// A `bprop` gives the gradients of the inputs, from those of the outputs. The forward region may also capture values,
// and yield what it stored elsewhere. Where those are active, this extends the backward region by a Grad of the forward
// one, and gives the functions that it changed:
//   custom x {x: yield x * w} {x, y, dy: yield bprop(dy)}
//   custom x, w {x, w: yield x * w} {x, w, y, dy: yield bprop(dy), grad of x * w by w, seeded with dy}
std::vector<ir::Function*> complete_customs(ir::Module& module, const ir::Function& root, const Interest& interest);

// Forward mode, for a Custom in the Builder's function. Each direction has a tangent for each operand, and gets one for
// each result that is `wanted`. The code raises if the backward region is not linear in its cotangents.
std::vector<std::vector<ir::Term>> custom_tangents(ir::Module& module, ir::Builder& builder, const ir::Op& custom,
                                                   const std::vector<std::vector<ir::Term>>& directions,
                                                   const std::vector<bool>& wanted);

}  // namespace msc::grad
