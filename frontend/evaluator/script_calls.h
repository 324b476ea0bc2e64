// Lets the driver see the calls that a script makes, so that a command can make one of them again.
#pragma once

#include "frontend/objects/callables.h"

namespace msc::py {

struct ScriptCall {
  Value callee;
  std::vector<Value> values;  // As in Args.
  std::vector<Name> keywords;
  std::uint64_t time = 0;
  std::uint64_t count = 0;  // Of the calls at its site.
};

struct CallKeeping {
  bool (*is_wanted)(const Value& callee) = nullptr;
  Value (*snapshot)(const Value& argument) = nullptr;  // What to keep of an argument, which the call may write.
};

// Host code of `__main__` that has no parameters, such as its top level or `main()`, then keeps the last call at each
// of its call sites whose callee is wanted. Only code that is compiled afterwards does, and other code pays nothing.
void keep_script_calls(CallKeeping keeping);

// In the order in which they returned.
std::vector<ScriptCall> script_calls();

}  // namespace msc::py
