// Lets the driver see the calls that a script makes, so that a command can make one of them again.
#pragma once

#include "frontend/objects/callables.h"

namespace msc::py {

struct ScriptCall {
  Value callee;
  std::vector<Value> values;  // As in Args.
  std::vector<Name> keywords;
  std::uint64_t time = 0;
};

// Host code of `__main__` that has no parameters, such as its top level or `main()`, then keeps the last call at each
// of its call sites whose callee is wanted. Only code that is compiled afterwards does, and other code pays nothing.
void keep_script_calls(bool (*is_wanted)(const Value& callee));

// In the order in which they returned.
std::vector<ScriptCall> script_calls();

}  // namespace msc::py
