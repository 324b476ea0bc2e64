// Calls native code, which cannot take a Choice, once for each alternative.
#pragma once

#include "frontend/objects/callables.h"
#include "frontend/objects/staging.h"

namespace msc::py {

inline bool is_choice(const Value& value) { return value.is(Kind::Choice); }

// Thrown by a native that cannot go on without an Unknown bool. It is called again in each arm of a branch on that.
struct Undecided : Escape {
  Value condition;
};

// It splits every Choice among the arguments, and with `in_items` also those in a tuple, a list or a slice among them.
Value call_without_choices(const NativeFunction& function, const Args& args, bool in_items);

}  // namespace msc::py
