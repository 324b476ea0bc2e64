// Python's operators on unboxed ints and floats. They are always inlined, so where the evaluator passes a constant
// operator, only that case is left. Each gives unbound where the dunders must answer: on overflow, and for every error.
#pragma once

#include <cmath>

#include "frontend/objects/staging.h"
#include "support/exact_double.h"

namespace msc::py {

inline double real_of(const Value& number) {
  return number.is_float() ? number.as_float() : static_cast<double>(number.as_int());
}

inline Value integer_power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return {};
  std::int64_t result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0 && __builtin_mul_overflow(result, base, &result)) return {};
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return {};
  }
  return Value::integer(result);
}

[[gnu::always_inline]] inline Value on_integers(BinaryOp op, std::int64_t a, std::int64_t b) {
  using enum BinaryOp;
  std::int64_t result = 0;
  switch (op) {
    case Add: return __builtin_add_overflow(a, b, &result) ? Value() : Value::integer(result);
    case Sub: return __builtin_sub_overflow(a, b, &result) ? Value() : Value::integer(result);
    case Mul: return __builtin_mul_overflow(a, b, &result) ? Value() : Value::integer(result);
    case Div:
      if (b == 0 || !is_exact_in_double(a) || !is_exact_in_double(b)) return {};
      return Value::real(static_cast<double>(a) / static_cast<double>(b));
    case FloorDiv:
    case Mod: {
      const auto floored = [&](bool was_rounded_up) {
        return Value::integer(op == Mod ? a % b + (was_rounded_up ? b : 0) : a / b - (was_rounded_up ? 1 : 0));
      };
      if (b > 0) return floored(a % b < 0);
      return b == 0 || a == INT64_MIN ? Value() : floored(a % b > 0);
    }
    case Pow: return integer_power(a, b);
    case Shl:
      return b < 0 || b >= 63 || __builtin_mul_overflow(a, std::int64_t{1} << b, &result) ? Value()
                                                                                          : Value::integer(result);
    case Shr: return b >= 0 ? Value::integer(a >> std::min<std::int64_t>(b, 63)) : Value();
    case And: return Value::integer(a & b);
    case Xor: return Value::integer(a ^ b);
    case Or: return Value::integer(a | b);
    default: return {};
  }
}

[[gnu::always_inline]] inline Value on_reals(BinaryOp op, double a, double b) {
  switch (op) {
    case BinaryOp::Add: return Value::real(a + b);
    case BinaryOp::Sub: return Value::real(a - b);
    case BinaryOp::Mul: return Value::real(a * b);
    case BinaryOp::Div: return b != 0 ? Value::real(a / b) : Value();
    case BinaryOp::Pow: {
      const double power = std::pow(a, b);
      return std::isfinite(power) ? Value::real(power) : Value();
    }
    default: return {};
  }
}

// For any two values.
[[gnu::always_inline]] inline Value on_numbers(BinaryOp op, const Value& left, const Value& right) {
  if (left.is_int() && right.is_int()) return on_integers(op, left.as_int(), right.as_int());
  if (!left.is_number() || !right.is_number() || !(left.is_float() || right.is_float())) return {};
  return on_reals(op, real_of(left), real_of(right));
}

// For one of the six orderings.
template <class Number>
[[gnu::always_inline]] inline bool holds(CompareOp op, Number a, Number b) {
  switch (op) {
    case CompareOp::Eq: return a == b;
    case CompareOp::Ne: return a != b;
    case CompareOp::Lt: return a < b;
    case CompareOp::Le: return a <= b;
    case CompareOp::Gt: return a > b;
    default: return a >= b;
  }
}

// `not condition`, for a bool that may be Unknown.
inline Value logical_not(const Value& condition) {
  return condition.is_bool() ? Value::boolean(!condition.as_bool()) : staging->numeric("not", {&condition, 1});
}

}  // namespace msc::py
