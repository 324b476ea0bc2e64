// Writes what a function does for one Kernel operation: the checks of its shapes, and the call.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

// One that `repeats`, in a loop or a recursion, is worth more time to compile.
void call_kernel(FunctionCode& code, const ir::Op& op, bool repeats);

}  // namespace msc::cpu
