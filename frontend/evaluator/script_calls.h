// Lets the driver see the calls that a script makes, so that a command can make one of them again.
#pragma once

#include <functional>

#include "frontend/objects/callables.h"

namespace msc::py {

using CallObserver = std::function<void(const Value& callee, const Args& args)>;

// `observer` is told of each call that returns to host code of `__main__` which has no parameters: its top level, or a
// function such as `main()`. Only code that is compiled afterwards tells it, and other code pays nothing.
void observe_script_calls(CallObserver observer);

}  // namespace msc::py
