// Writes a kernel's loops as a function of LLVM vector IR, in the order and with the lanes that its schedule gives.
//
//   for i0 < 64, reduced i1 < 20          for i0 in begin..end:
//     n0 = x[20 i0 + i1]                    sum = <8 x 0>
//     n1 = exp n0                           for i1 in 0, 8:  sum += exp(load x[20 i0 + i1])
//     n2 = reduce add n1                    sum += exp(load x[20 i0 + 16]), in the first 4 lanes
//     y[i0] = n2                            y[i0] = the sum of sum's lanes
#pragma once

#include "backend/cpu/schedule.h"
#include "backend/cpu/signature.h"

namespace msc::cpu {

KernelFunction emit_loops(const ir::Function& function, const fuse::Kernel& kernel, const Schedule& schedule,
                          ir::Sizes& sizes);

}  // namespace msc::cpu
