// Finds convolutions again, for a target that computes them without laying out their patches.
//
// The library writes a convolution as a product over the patches of its input, and `grad` transposes that. So there are
// three forms, where patches(x) is a transpose of one `unfold` for each spatial axis:
//
//   y  = matmul(w, patches(x))                    y  = convolution(x, w)
//   dw = matmul(dy, transpose(patches(x)))   =>   dw = convolution(x, dy)
//   dx = fold(matmul(transpose(w), dy))           dx = convolution(w, dy)
//
// Only those of static shape are matched. 16-bit floats are convolved in float32.
#pragma once

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::passes {

// Replaces those that `accepts`, and leaves their patches as dead code. Returns whether there were any.
bool match_convolutions(ir::Module& module, FunctionRef<bool(std::int64_t multiply_adds)> accepts);

// The reverse, so that IR that was saved for CUDA runs on any target. Throws ir::OpError if its shapes disagree.
void expand_convolutions(ir::Module& module);

}  // namespace msc::passes
