// Proves that a function works on independent lanes, as if under vmap: slice i of each output depends only on slice i
// of the inputs, as with a network that is applied to a batch. One forward direction then serves every lane at once.
#pragma once

#include "middle/grad/requests.h"

namespace msc::grad {

// For each value, the axis along which its lanes lie, or none if it does not vary.
using LaneAxes = std::vector<std::optional<std::size_t>>;

// The lane axes of what a Grad's function yields, if the inputs' lanes lie along axis 0 and never mix.
std::optional<LaneAxes> lane_axes(const ir::Module& module, const ir::Function& callee, const Gradient& request);

}  // namespace msc::grad
