// A dialect is a variant of Python that a compiled function is written in. It holds whether the function is being
// specialized or has to run as host code. This layer only asks; the library says what a dialect answers.
#pragma once

#include "frontend/objects/protocol.h"

namespace msc::py {

// Each hook is a callable. One that is unbound, or that returns NotImplemented, leaves the matter to Python.
struct Dialect {
  // The tuple or list to use for a value that has no `[]`, `len` or operator, where Python would raise TypeError.
  Value as_sequence;
  // Whether two items of sequences are equal, if one is an Array.
  Value items_equal;
  // The value of `not array`.
  Value logical_not;
  // The line that a `print` without keywords shows for each of its arguments.
  Value print_line;
};

// The answer of the dialect in force; unbound if Python's rule applies.
inline Value ask_dialect(Value Dialect::* hook, std::initializer_list<Value> arguments) {
  if (!interpreter.dialect || !(interpreter.dialect->*hook).is_bound()) return {};
  Value answer = call(interpreter.dialect->*hook, arguments);
  return answer.identical(not_implemented()) ? Value() : answer;
}

}  // namespace msc::py
