// The `math` module, as far as it needs C. The library's math.py adds what can be composed.
#include <cmath>
#include <numbers>

#include "frontend/builtins/numbers.h"

namespace msc::builtins {
namespace {

// What an infinite result of finite operands means.
enum class Infinity : std::uint8_t { Pole, Overflow };

Value checked(double result, std::initializer_list<double> operands, Infinity infinity) {
  if (std::isfinite(result)) return Value::real(result);
  const bool invalid = std::isnan(result) ? std::ranges::none_of(operands, [](double x) { return std::isnan(x); })
                                          : std::ranges::all_of(operands, [](double x) { return std::isfinite(x); });
  if (!invalid) return Value::real(result);
  if (std::isnan(result) || infinity == Infinity::Pole) raise("ValueError", "math domain error");
  raise("OverflowError", "math range error");
}

Value apply(std::string_view name, double (*function)(double), Infinity infinity, const Value& operand) {
  const Value x = float_of(operand);
  if (x.is_symbolic()) return staged(name, x);
  const double value = double_of(x);
  return with_derivative(name, {x}, checked(function(value), {value}, infinity));
}

void define_unary(Module& module, std::string_view name, double (*function)(double),
                  Infinity infinity = Infinity::Overflow) {
  module.function(name, [=](const Args& args) {
    args.expect(name, 1, 1);
    return apply(name, function, infinity, args[0]);
  });
}

void define_binary(Module& module, std::string_view name, double (*function)(double, double)) {
  module.function(name, [=](const Args& args) {
    args.expect(name, 2, 2);
    const Value operands[] = {float_of(args[0]), float_of(args[1])};
    if (operands[0].is_symbolic() || operands[1].is_symbolic()) return staging->numeric(name, operands);
    const double x = double_of(operands[0]);
    const double y = double_of(operands[1]);
    return with_derivative(name, {operands[0], operands[1]},
                           checked(function(x, y), {x, y}, x == 0 ? Infinity::Pole : Infinity::Overflow));
  });
}

void define_test(Module& module, std::string_view name, Value (*test)(const Value& x)) {
  module.function(name, [=](const Args& args) {
    args.expect(name, 1, 1);
    return test(float_of(args[0]));
  });
}

void define_rounding(Module& module, std::string_view name, Name method) {
  module.function(name, [=](const Args& args) {
    args.expect(name, 1, 1);
    Value result = call_special(args[0], method);
    return result.is_bound() ? result : call_special(float_of(args[0]), method);
  });
}

// An int can be too large for a float and still have a logarithm.
Value logarithm(std::string_view name, double (*function)(double), const Value& operand) {
  constexpr std::int64_t kWidestFloat = 1000;
  const auto* big = operand.as<BoxedInt>();
  if (!big || big->value.sign() < 0 || big->value.bit_length() < kWidestFloat)
    return apply(name, function, Infinity::Pole, operand);
  const std::int64_t excess = big->value.bit_length() - 64;
  return Value::real(function((big->value >> excess).to_double()) + static_cast<double>(excess) * function(2));
}

Value log(const Args& args) {
  const Value natural = logarithm("log", std::log, args[0]);
  return args.size() == 1 ? natural : binary(BinaryOp::Div, natural, logarithm("log", std::log, args[1]));
}

Value gcd(const Args& args) {
  Value result = Value::integer(0);
  for (const Value& each : args) {
    const Value pair[] = {result, index_of(each)};
    result = result.is_symbolic() || pair[1].is_symbolic() ? staging->numeric("gcd", pair)
                                                           : make_int(big_of(result).gcd(big_of(pair[1])));
  }
  return result;
}

Value isqrt(const Args& args) {
  const Value n = index_of(args[0]);
  if (n.is_symbolic()) return staged("isqrt", n);
  if (big_of(n).sign() < 0) raise("ValueError", "isqrt() argument must be nonnegative");
  return make_int(big_of(n).isqrt());
}

Value frexp(const Args& args) {
  int exponent = 0;
  const Value x = float_of(args[0]);
  if (x.is_symbolic()) return staged("frexp", x);
  const Value fraction = Value::real(std::frexp(double_of(x), &exponent));
  return make_tuple({with_derivative("ldexp", {x, Value::integer(-exponent)}, fraction), Value::integer(exponent)});
}

Value ldexp(const Args& args) {
  const Value x = float_of(args[0]);
  const Value operands[] = {x, index_of(args[1])};
  if (x.is_symbolic() || operands[1].is_symbolic()) return staging->numeric("ldexp", operands);
  const std::int64_t exponent = to_int(operands[1]);
  return with_derivative("ldexp", {x, Value::integer(exponent)},
                         checked(std::scalbln(double_of(x), exponent), {double_of(x)}, Infinity::Overflow));
}

Value modf(const Args& args) {
  double whole = 0;
  const Value x = float_of(args[0]);
  if (x.is_symbolic()) return staged("modf", x);
  const Value fraction = Value::real(std::modf(double_of(x), &whole));
  return make_tuple({with_derivative("pos", {x}, fraction), Value::real(whole)});
}

// These two let the library compute a value exactly, and give it the derivative of a plain formula.
Value detached(const Value& x) {
  return x.is_symbolic() ? staged("_detached", x) : TrackedFloat::in(x) ? Value::real(double_of(x)) : x;
}

Value tied(const Args& args) {
  if (args[1].is_symbolic() && is_real(args[0])) return staging->numeric("_tied", {args.begin(), 2});
  return with_derivative("pos", {args[1]}, args[0]);
}

}  // namespace

void fill_math(Module& module) {
  module.set("pi", Value::real(std::numbers::pi));
  module.set("e", Value::real(std::numbers::e));
  module.set("tau", Value::real(2 * std::numbers::pi));
  module.set("inf", Value::real(HUGE_VAL));
  module.set("nan", Value::real(std::nan("")));

  static constexpr std::pair<std::string_view, double (*)(double)> kUnary[] = {
      {"sqrt", std::sqrt},   {"cbrt", std::cbrt}, {"exp", std::exp},   {"exp2", std::exp2}, {"expm1", std::expm1},
      {"sin", std::sin},     {"cos", std::cos},   {"tan", std::tan},   {"asin", std::asin}, {"acos", std::acos},
      {"atan", std::atan},   {"sinh", std::sinh}, {"cosh", std::cosh}, {"tanh", std::tanh}, {"asinh", std::asinh},
      {"acosh", std::acosh}, {"erf", std::erf},   {"erfc", std::erfc}};
  for (const auto& [name, function] : kUnary) define_unary(module, name, function);
  define_unary(module, "atanh", std::atanh, Infinity::Pole);
  define_unary(module, "log1p", std::log1p, Infinity::Pole);
  define_unary(module, "lgamma",
               [](double x) { return x <= 0 && std::fmod(x, 1) == 0 ? std::nan("") : std::lgamma(x); });
  define_unary(module, "gamma", [](double x) { return x == 0 ? std::nan("") : std::tgamma(x); });
  define(module, "log", 1, 2, log);
  define(module, "log2", 1, 1, [](const Args& args) { return logarithm("log2", std::log2, args[0]); });
  define(module, "log10", 1, 1, [](const Args& args) { return logarithm("log10", std::log10, args[0]); });

  define_binary(module, "pow", std::pow);
  define_binary(module, "atan2", std::atan2);
  define_binary(module, "fmod", std::fmod);
  define_binary(module, "remainder", std::remainder);
  define_binary(module, "copysign", std::copysign);
  define_binary(module, "nextafter", std::nextafter);
  define_binary(module, "_hypot", std::hypot);

  define_test(module, "fabs", magnitude);
  define_test(module, "_float", [](const Value& x) { return x; });
  define_test(module, "_detached", detached);
  define(module, "_tied", 2, 2, tied);
  // Whether it is known now, and has no derivative.
  define_test(module, "_is_constant", [](const Value& x) { return Value::boolean(x.is_number()); });
  define_test(module, "_rint", [](const Value& x) {
    return x.is_symbolic() ? staged("_rint", x) : Value::real(std::nearbyint(double_of(x)));
  });
  define_test(module, "isnan", [](const Value& x) { return compare(CompareOp::Ne, x, x); });
  define_test(module, "isinf",
              [](const Value& x) { return compare(CompareOp::Eq, magnitude(x), Value::real(HUGE_VAL)); });
  define_test(module, "isfinite",
              [](const Value& x) { return compare(CompareOp::Lt, magnitude(x), Value::real(HUGE_VAL)); });
  define_rounding(module, "floor", "__floor__"_name);
  define_rounding(module, "ceil", "__ceil__"_name);
  define_rounding(module, "trunc", "__trunc__"_name);

  define(module, "gcd", 0, kMany, gcd);
  define(module, "_factorial", 1, 1, [](const Args& args) { return staged("_factorial", args[0]); });
  define(module, "isqrt", 1, 1, isqrt);
  define(module, "frexp", 1, 1, frexp);
  define(module, "ldexp", 2, 2, ldexp);
  define(module, "modf", 1, 1, modf);
}

}  // namespace msc::builtins
