// The numbers that do not fit in a Value: ints past 64 bits, and instances of subclasses of int and float.
#pragma once

#include "frontend/builtins/natives.h"
#include "frontend/objects/tracked_float.h"
#include "frontend/text/big_int.h"

namespace msc::builtins {

using text::BigInt;

class BoxedInt : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::BigInt; }
  explicit BoxedInt(BigInt value) : Object(Kind::BigInt, types.integer), value(std::move(value)) {}
  bool is_mutable() const override { return false; }

  const BigInt value;
};

class BoxedFloat : public Object {
 public:
  BoxedFloat(Class* cls, double value) : Object(Kind::Other, cls), value(value) {}
  bool is_mutable() const override { return false; }

  const double value;
};

// By class, so true of Unknowns too. A bool is an integer.
inline bool is_integer(const Value& value) { return value.is_int() || is_instance(value, types.integer); }
inline bool is_real(const Value& value) { return value.is_float() || is_instance(value, types.real); }
// Of Python's, or an Array that is a real number; see the module `numbers`.
bool is_unknown_number(const Value& value);

Value make_int(const BigInt& value);  // Unboxed where it fits.
Value truncate(double value);         // int(value)

BigInt big_of(const Value& value);      // Through __index__.
double double_of(const Value& number);  // Of an integer or a real. A caller that computes on it uses with_derivative.
Value float_of(const Value& value);     // Through __float__ or __index__; may be Unknown or tracked.

// Of integers and reals, exactly. Gives NotImplemented for a right operand of another type.
Value compare_numbers(CompareOp op, const Value& left, const Value& right);
Value float_arithmetic(BinaryOp op, const Value& left, const Value& right);
Value magnitude(const Value& real);

// Defines __add__ and __radd__, say, for operands that `accepts`. Unknowns are staged, so `body` sees none.
void define_arithmetic(Class* cls, std::initializer_list<BinaryOp> ops, bool (*accepts)(const Value&),
                       Value (*body)(BinaryOp op, const Value& left, const Value& right));

// Defines a method of a number, whose body gets `self` first.
void define_number_method(Class* cls, std::string_view name, std::size_t least, std::size_t most,
                          Value (*body)(const Args&));

// Staging::numeric, for one operand.
inline Value staged(std::string_view function, const Value& operand) {
  return staging->numeric(function, {&operand, 1});
}

}  // namespace msc::builtins
