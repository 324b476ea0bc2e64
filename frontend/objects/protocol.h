// What Python's syntax does to any value: calls, attributes, operators, items and conversions.
// All of it accepts Unknown numbers and Choices. A function that returns a C++ value escapes (see staging.h)
// where the answer is known only at run time; its twin that returns a Value does not.
#pragma once

#include "frontend/objects/errors.h"
#include "frontend/syntax/ast.h"
#include "support/function_ref.h"

namespace msc::py {

using syntax::BinaryOp;
using syntax::CompareOp;
using syntax::UnaryOp;

Value call(const Value& callee, const Args& args);
inline Value call(const Value& callee, std::initializer_list<Value> args = {}) {
  return call(callee, Args{args.begin(), args.size()});
}
Value call_with_self(const Value& callee, const Value& self, const Args& args);
Value call_method(const Value& self, Name name, std::initializer_list<Value> args = {});
// Looks on the class alone, as for a dunder. Unbound if there is no such method.
Value call_special(const Value& self, Name name, std::initializer_list<Value> args = {});
bool is_callable(const Value& value);

Value get_attribute(const Value& object, Name name);
Value find_attribute(const Value& object, Name name);                   // Unbound instead of AttributeError.
void set_attribute(const Value& object, Name name, Value value);        // An unbound value deletes.
void set_plain_attribute(const Value& object, Name name, Value value);  // object.__setattr__
std::vector<Name> attribute_names(const Value& object);                 // Its own and its class's, unordered.

// Small ints and floats are computed here. Everything else, overflow included, goes to the operands' dunders.
Value unary(UnaryOp op, const Value& operand);
Value binary(BinaryOp op, const Value& left, const Value& right);
Value binary_in_place(BinaryOp op, const Value& left, const Value& right);
Value compare(CompareOp op, const Value& left, const Value& right);

// A bool, known or Unknown. __bool__, __len__ and __contains__ may return Unknowns.
Value truth(const Value& value);
bool is_true(const Value& value);
bool equals(const Value& left, const Value& right);  // As containers compare: identity, then ==.
// `arm(true) if condition else arm(false)`, for a condition that may be known only at run time.
Value choose(const Value& condition, FunctionRef<Value(bool)> arm);

Value get_item(const Value& container, const Value& index);
void set_item(const Value& container, const Value& index, Value value);  // An unbound value deletes.
Value length(const Value& container);

// Numbers, str and tuple are hashed here, an int as CPython hashes it; the rest by __hash__.
std::size_t hash(const Value& value);

// Through __index__, and __float__ or __index__. Raise TypeError for other types.
Value index_of(const Value& value);  // An int, which may be big or Unknown.
std::int64_t to_int(const Value& value);
double to_float(const Value& value);
const std::string& text_of(const Value& value);  // Of a str.

// Through __repr__, __str__ and __format__.
std::string repr(const Value& value);
std::string str(const Value& value);
std::string format(const Value& value, std::string_view spec);

// Calls a function that returns a str. If that needs a run-time value, gives a Deferred str instead, which can be
// printed, raised or returned. str(), repr(), format(), `%`, `+` and join on strings go through this.
Value text_call(const Value& function, const Args& args);

}  // namespace msc::py
