// Writes what a function does for one Kernel operation: the checks, the results' storage, and the call.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

void call_kernel(FunctionCode& code, ir::OpId id);

}  // namespace msc::cpu
