// How deep the evaluator may go on the stack that it is running on.
#pragma once

#include <cstdint>

namespace msc {

// Every address is below this, so the first check has to look for the real limit.
inline const void* const kUnknownStackLimit = reinterpret_cast<const void*>(UINTPTR_MAX);  // NOLINT(*-int-to-ptr)

// Whoever switches to another stack sets it, since compiled code there can call back into the evaluator.
inline const void* stack_limit = kUnknownStackLimit;

}  // namespace msc
