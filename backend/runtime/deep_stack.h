// A stack of 1 GiB for recursive programs. The system backs only the part that they touch.
#pragma once

#include "support/function_ref.h"

namespace msc::runtime {

// Calls `action`, which must not throw, with the lowest address that it may safely call a routine from.
// Throws OpError (MemoryError) if there is no room for the stack.
void run_on_deep_stack(FunctionRef<void(const void* limit)> action);

}  // namespace msc::runtime
