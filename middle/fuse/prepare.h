// Rewrites a function into the operations that fuse best. Earlier kernels are dissolved, SumTo becomes Sum where its
// axes are known, a Broadcast that adds no elements becomes Reshape, indexing by one element becomes a slice, and
// 16-bit floats accumulate in float32. A few patterns of gradients and dense layers are rearranged to need one kernel.
#pragma once

#include "middle/ir/ir.h"

namespace msc::fuse {

void prepare(ir::Function& function);

}  // namespace msc::fuse
