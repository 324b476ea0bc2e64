// Writes a kernel's loops as vector code.
#pragma once

#include "backend/cpu/schedule.h"
#include "backend/cpu/signature.h"

namespace msc::cpu {

KernelFunction emit_loops(const ir::Function& function, const fuse::Kernel& kernel, const Schedule& schedule,
                          fuse::Sizes& sizes);

}  // namespace msc::cpu
