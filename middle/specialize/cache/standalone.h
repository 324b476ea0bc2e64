// Specializations that are not cached, because their IR is to be shown, saved or exported, and to run with no evaluator
// behind it. Neither function runs the program, and both raise if the call cannot be compiled.
#pragma once

#include "middle/specialize/cache/cache.h"

namespace msc::specialize {

// The IR of function(*arguments), at the stage `specialize`. The entry's parameters are the tensors among the
// arguments, in order; other tensors that it reads become constants. Its results are the tensors and
// run-time numbers in the result, in order. It raises what the function is sure to raise.
ir::Module specialize_call(const Value& function, std::vector<Value> arguments, const CallOptions& options);

// The older tensors that the same call would write, which specialize_call() does not show.
// Raises if the call passes any other value to the next one.
std::vector<Value> tensors_written_by(const Value& function, std::vector<Value> arguments, const CallOptions& options);

}  // namespace msc::specialize
