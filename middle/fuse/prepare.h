// Rewrites a function into the operations that fusion understands: kernels are dissolved, SumTo becomes Sum where
// its axes are known, what only renames axes becomes Reshape, and 16-bit floats accumulate in float32.
#pragma once

#include "middle/ir/ir.h"

namespace msc::fuse {

inline constexpr std::int64_t kMaxPieces = 8;  // Of a Concat that a kernel writes.

void prepare(ir::Function& function);

// Adds an operation to the function's arena, with new results of these types. The caller puts it in a region.
ir::OpId create_op(ir::Function& function, ir::Op op, std::span<const ir::Type* const> result_types);

}  // namespace msc::fuse
