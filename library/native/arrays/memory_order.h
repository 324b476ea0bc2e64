// The order of an array's axes in memory, which NumPy's elementwise operations keep.
#pragma once

#include "library/native/arrays/family.h"

namespace msc::arrays {

// The axes from the outermost in memory to the innermost, where those of extent 1 keep their places.
// Empty if that is their own order, or if it comes at run time.
std::vector<std::int64_t> axis_order(Array& array);

// If NumPy's arrays among the operands agree on another order than C's, runs an elementwise operation on their
// transposes, which are in C's order, and transposes the result back. Unbound otherwise.
Value try_in_memory_order(std::span<const Value> operands, FunctionRef<Value(std::span<const Value>)> compute);

}  // namespace msc::arrays
