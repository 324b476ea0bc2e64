// The run-time checks that a primitive's extents need, less those that are proven already.
#pragma once

#include "middle/fuse/kernel.h"

namespace msc::fuse {

// Knows the primitives that a kernel can hold, Concat and SumTo aside.
void append_shape_checks(const ir::Function& function, ir::OpId id, Sizes& sizes,
                         std::vector<ShapeCheck>& shape_checks);

}  // namespace msc::fuse
