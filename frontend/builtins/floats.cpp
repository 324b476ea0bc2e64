// float.
#include <array>
#include <bit>
#include <cmath>

#include "frontend/builtins/numbers.h"
#include "frontend/builtins/strings.h"
#include "frontend/text/numbers.h"

namespace msc::builtins {
namespace {

double floored_remainder(double left, double right) {
  const double rest = std::fmod(left, right);
  if (rest == 0) return std::copysign(0.0, right);
  return (rest < 0) != (right < 0) ? rest + right : rest;
}

// Consistent with the remainder, which floor(left / right) is not: 1 // 0.1 is 9.
double floored_quotient(double left, double right) {
  const double rest = std::fmod(left, right);
  const double quotient = std::round((left - rest) / right) - (rest != 0 && (rest < 0) != (right < 0) ? 1 : 0);
  return quotient == 0 ? std::copysign(0.0, left / right) : quotient;
}

Value power(const Value& left, const Value& right) {
  const double base = double_of(left);
  const double exponent = double_of(right);
  const bool finite = std::isfinite(base) && std::isfinite(exponent);
  if (finite && base == 0 && exponent < 0) raise("ZeroDivisionError", "0.0 cannot be raised to a negative power");
  if (finite && base < 0 && exponent != std::floor(exponent)) {
    return binary(BinaryOp::Pow, call(import_from("builtins", "complex"), {left}), right);
  }
  const double result = std::pow(base, exponent);
  if (finite && std::isinf(result))
    raise_with("OverflowError", {Value::integer(ERANGE), make_str("Numerical result out of range")});
  return Value::real(result);
}

// A float's identity is its bits, and containers look for that before equality. So each `float("nan")` gets a serial
// number in its low bits, which to_float() removes.
double distinct_nan(double nan) {
  constexpr std::uint64_t kSerials = std::uint64_t{1} << 28;
  static std::uint64_t count = 0;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(nan) | (++count % kSerials));
}

Value convert(const Value& source) {
  if (source.is_number()) return float_of(source);
  if (is_str(source) || source.is(Kind::Bytes)) {
    const auto value = text::parse_float(is_str(source) ? text_of(source) : data_of(source));
    if (!value) raise("ValueError", "could not convert string to float: {}", repr(source));
    return Value::real(std::isnan(*value) && !staging ? distinct_nan(*value) : *value);
  }
  if (!class_of(source)->lookup_cell("__float__"_name) && !class_of(source)->lookup_cell("__index__"_name)) {
    raise("TypeError", "float() argument must be a string or a real number, not '{}'", type_name(source));
  }
  const bool may_cut = class_of(source)->lookup_cell("_differentiable_float"_name) != nullptr;
  return float_of(may_cut ? call_special(source, "__float__"_name) : source);
}

Value construct(const Args& args) {
  Class* cls = requested_class(types.real, args);
  args.rest().expect("float", 0, 1);
  const Value result = args.size() == 1 ? Value::real(0) : convert(args[1]);
  return cls == types.real ? result : Value(make<BoxedFloat>(cls, to_float(result)));
}

Value plain_float(const Value& real) {
  return real.is_symbolic() || TrackedFloat::in(real) ? real : Value::real(double_of(real));
}

Value to_integer(std::string_view function, double (*round)(double), const Value& real) {
  return real.is_symbolic() ? staged(function, real) : truncate(round(double_of(real)));
}

Value round(const Args& args) {
  if (args.size() == 1 || args[1].is_none()) return to_integer("round", std::nearbyint, args[0]);
  constexpr std::int64_t kLargestExactTen = 22;
  if (const std::int64_t digits = to_int(args[1]);
      args[0].is_symbolic() && digits >= -kLargestExactTen && digits <= kLargestExactTen)
    return staging->numeric("round_float", std::array{args[0], Value::integer(digits)});
  return Value::real(text::round_decimal(double_of(args[0]), to_int(args[1])));
}

Value as_integer_ratio(const Args& args) {
  const double value = to_float(plain_float(args[0]));
  if (std::isnan(value)) raise("ValueError", "cannot convert NaN to integer ratio");
  if (std::isinf(value)) raise("OverflowError", "cannot convert Infinity to integer ratio");
  int doublings = 0;
  while (std::ldexp(value, doublings) != std::floor(std::ldexp(value, doublings))) ++doublings;
  return make_tuple({truncate(std::ldexp(value, doublings)), make_int(BigInt(1) << doublings)});
}

}  // namespace

Value magnitude(const Value& real) {
  if (real.is_symbolic()) return staged("abs", real);
  return with_derivative("abs", {real}, Value::real(std::abs(double_of(real))));
}

Value float_arithmetic(BinaryOp op, const Value& left, const Value& right) {
  if (op == BinaryOp::Pow) return power(left, right);
  const double a = double_of(left), b = double_of(right);
  if (Value result = on_reals(op, a, b); result.is_bound()) return result;
  if (b != 0) return Value::real(op == BinaryOp::Mod ? floored_remainder(a, b) : floored_quotient(a, b));
  raise("ZeroDivisionError", "float {}",
        op == BinaryOp::Mod   ? "modulo"
        : op == BinaryOp::Div ? "division by zero"
                              : "floor division by zero");
}

void install_floats() {
  using enum BinaryOp;
  Class* cls = types.real;
  const auto method = [&](std::string_view name, Value (*body)(const Args&)) {
    define_number_method(cls, name, 0, 0, body);
  };

  cls->static_method("__new__", construct);
  define_arithmetic(
      cls, {Add, Sub, Mul, Div, FloorDiv, Mod, Pow},
      [](const Value& value) { return is_real(value) || is_integer(value); }, float_arithmetic);
  define_comparisons(cls, compare_numbers);
  for (const char* name : {"__pos__", "__float__", "conjugate"}) {
    method(name, [](const Args& args) { return plain_float(args[0]); });
  }
  method("__neg__", [](const Args& args) {
    if (args[0].is_symbolic()) return unary(UnaryOp::Minus, args[0]);
    return with_derivative("neg", {args[0]}, Value::real(-double_of(args[0])));
  });
  method("__abs__", [](const Args& args) { return magnitude(args[0]); });
  method("__bool__", [](const Args& args) { return compare_numbers(CompareOp::Ne, args[0], Value::real(0)); });
  method("__int__", [](const Args& args) { return to_integer("int", std::trunc, args[0]); });
  method("__trunc__", [](const Args& args) { return to_integer("int", std::trunc, args[0]); });
  method("__floor__", [](const Args& args) { return to_integer("floor", std::floor, args[0]); });
  method("__ceil__", [](const Args& args) { return to_integer("ceil", std::ceil, args[0]); });
  method("__hash__", [](const Args& args) { return hash_value(hash(Value::real(double_of(args[0])))); });
  method("__repr__", [](const Args& args) { return make_str(text::float_repr(double_of(args[0]))); });
  method("is_integer",
         [](const Args& args) { return compare(CompareOp::Eq, binary(Mod, args[0], Value::real(1)), Value::real(0)); });
  method("as_integer_ratio", as_integer_ratio);
  define_number_method(cls, "__round__", 0, 1, round);
  cls->getter("real", plain_float);
  cls->getter("imag", [](const Value&) { return Value::real(0); });
}

}  // namespace msc::builtins
