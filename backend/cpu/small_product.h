// Writes a small matrix product of static shape as a kernel of its own. In a loop, choosing tiles at run time would
// take about as long as the arithmetic.
#pragma once

#include "backend/cpu/signature.h"

namespace msc::cpu {

// None unless the product is small, and `b`, the addend and the result all run along one of its axes.
std::optional<KernelFunction> emit_small_product(const fuse::Kernel& kernel, const ir::Sizes& sizes);

}  // namespace msc::cpu
