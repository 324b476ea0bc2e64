// Where a graph differs from Python, as when it gives a value and Python an error, the evaluator asks here first.
// Each hook gives an unbound value to leave the matter to Python. middle/specialize sets them.
#pragma once

#include <span>

#include "frontend/objects/value.h"

namespace msc::py {

struct Dialect {
  // A range, a dict's view or an iterator, as the tuple or list that a graph takes it for.
  Value (*as_sequence)(const Value& value) = [](const Value&) { return Value(); };
  // Whether two items of sequences are equal, as a bool.
  Value (*items_equal)(const Value& left, const Value& right) = [](const Value&, const Value&) { return Value(); };
  // None, after printing the values as a graph does.
  Value (*print)(std::span<const Value> values) = [](std::span<const Value>) { return Value(); };
};

inline Dialect dialect;

}  // namespace msc::py
