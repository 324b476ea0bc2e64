// A float that carries a derivative through host code, as an Unknown does through specialized code.
#pragma once

#include <span>
#include <string_view>

#include "frontend/objects/classes.h"

namespace msc::py {

class TrackedFloat : public Object {
 public:
  TrackedFloat() : Object(Kind::Other, types.real) {}
  bool is_mutable() const override { return false; }

  static const TrackedFloat* in(const Value& value) {
    return value.is(Kind::Other) ? dynamic_cast<const TrackedFloat*>(value.object()) : nullptr;
  }

  // For a test, a rounding or a text, whose result has no derivative.
  virtual double peek() const = 0;
  // For any other use. It raises while the derivative is still being taken, since the caller would drop it.
  virtual double read() const = 0;
  // `result`, which the host computed as function(operands), with the derivative of that. The function is an
  // operator, named as its method is, or a function of the math module.
  virtual Value derive(std::string_view function, std::span<const Value> operands, double result) const = 0;
};

// The same for any operands: only a float that is computed from a TrackedFloat changes.
inline Value with_derivative(std::string_view function, std::initializer_list<Value> operands, Value result) {
  for (const Value& operand : operands)
    if (const TrackedFloat* tracked = TrackedFloat::in(operand); tracked && result.is_float())
      return tracked->derive(function, operands, result.as_float());
  return result;
}

// The result of `__float__`, or unbound if there is no such method. A class whose `float()` is meant to cut the
// derivative defines `_differentiable_float` too, which serves every other use as a number.
Value call_float_method(const Value& value);

}  // namespace msc::py
