// Python's arithmetic on numbers that are known only at run time. They are int64s and doubles, so wherever Python
// would give a big int or a complex number, an operation overflows or an assumption fails, and the call is run again.
#include <bit>
#include <cmath>

#include "frontend/objects/interpreter.h"
#include "frontend/text/big_int.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/trace/wide_int.h"
#include "middle/specialize/values/mixed.h"
#include "support/exact_double.h"

namespace msc::specialize {
namespace {

using enum Opcode;
using tracing::WideInt;

Value compute(Opcode code, DType dtype, const Value& x) {
  return to_number(tracing::apply(code, {from_number(x, dtype)}));
}

Value compute(Opcode code, DType dtype, const Value& x, const Value& y) {
  return to_number(tracing::apply(code, {from_number(x, dtype), from_number(y, dtype)}));
}

Value converted(const Value& x, DType dtype) { return to_number(from_number(x, dtype)); }

Value select(const Value& condition, const Value& then, const Value& otherwise) {
  const DType dtype = number_dtype(then);
  return to_number(tracing::apply(
      Select, {from_number(condition, DType::Bool), from_number(then, dtype), from_number(otherwise, dtype)}));
}

Value versus_zero(CompareOp op, const Value& x) {
  return py::compare(op, WideInt::in(x) ? converted(x, DType::F64) : x, Value::integer(0));
}

Value either(const Value& a, const Value& b) { return py::binary(BinaryOp::Or, a, b); }
Value both(const Value& a, const Value& b) { return py::binary(BinaryOp::And, a, b); }
Value magnitude(const Value& x) { return compute(Abs, DType::F64, x); }

Value is_finite(const Value& x) { return py::compare(CompareOp::Lt, magnitude(x), Value::real(HUGE_VAL)); }
Value is_nan(const Value& x) { return py::compare(CompareOp::Ne, x, x); }
Value negated(const Value& condition) { return compute(Not, DType::Bool, condition); }

std::string_view zero_division_message(BinaryOp op, bool is_real) {
  if (op == BinaryOp::Div) return is_real ? "float division by zero" : "division by zero";
  if (op == BinaryOp::Mod) return is_real ? "float modulo" : "integer modulo by zero";
  return is_real ? "float floor division by zero" : "integer division or modulo by zero";
}

void assume_fits(const Value& real) {
  constexpr double kTwoTo63 = 9223372036854775808.0;
  tracing::assume(py::compare(CompareOp::Lt, magnitude(real), Value::real(kTwoTo63)), "OverflowError",
                  "a number does not fit in a 64-bit int");
}

Value to_integer(Opcode rounding, const Value& x) {
  if (number_dtype(x) != DType::F64) return converted(x, DType::I64);
  tracing::require(py::compare(CompareOp::Eq, x, x), "ValueError", "cannot convert float NaN to integer");
  tracing::require(is_finite(x), "OverflowError", "cannot convert float infinity to integer");
  assume_fits(x);
  return converted(compute(rounding, DType::F64, x), DType::I64);
}

// Python compares and divides ints without rounding them first. The scaling overflows where a double would round,
// and unlike a Check it is no effect, so it can be shared and hoisted.
Value exact_real(const Value& x) {
  constexpr std::int64_t kScale = INT64_MAX / kExactInDouble + 1;
  if (number_dtype(x) != DType::I64) return x;
  if (WideInt::in(x)) return converted(x, DType::F64);
  if (!x.is_symbolic()) {
    if (!is_exact_in_double(x.as_int())) py::escape("an int past 53 bits meets a run-time number");
    return x;
  }
  return compute(Mul, DType::F64, compute(MulExact, DType::I64, x, Value::integer(kScale)), Value::real(1.0 / kScale));
}

Value wide_int(const Value& exact, const Value& real) {
  tracing::assume(is_finite(real), "OverflowError", "int too large to convert to float");
  return exact.is_symbolic() ? py::make<WideInt>(from_index(exact), from_number(real, DType::F64)) : exact;
}

Value integer_product(const Value& x, const Value& y) {
  Value exact = compute(MulExact, DType::I64, x, y);
  if (!WideInt::in(x) && !WideInt::in(y)) return exact;
  return wide_int(exact, compute(Add, DType::F64, compute(Mul, DType::F64, x, y), Value::real(0)));  // Never -0.0.
}

// For an n that is not negative.
Value factorial(const Value& n) {
  constexpr std::int64_t kInts = 21, kFloats = 172;  // The last float is infinite.
  ir::Tensor ints = ir::Tensor::uninitialized(DType::I64, ir::Extents{kInts});
  ir::Tensor floats = ir::Tensor::uninitialized(DType::F64, ir::Extents{kFloats});
  text::BigInt product(1);
  for (std::int64_t i = 0; i < kFloats; product = product * text::BigInt(++i)) {
    if (i < kInts) ints.mutable_data<std::int64_t>()[i] = *product.to_int64();
    floats.mutable_data<double>()[i] = product.to_double();
  }
  const auto entry = [&](const ir::Tensor& table) {
    return to_number(
        subtensor_at(tracing::data_of(table), compute(Min, DType::I64, n, Value::integer(table.count() - 1))));
  };
  const Value overflow =
      select(py::compare(CompareOp::Lt, n, Value::integer(kInts)), Value::integer(1), Value::integer(kInts));
  return wide_int(compute(MulExact, DType::I64, entry(ints), overflow), entry(floats));
}

bool is_power_of_two(const Value& x) {
  return x.is_int() && x.as_int() > 0 && std::has_single_bit(static_cast<std::uint64_t>(x.as_int()));
}

Value true_quotient(const Value& x, const Value& y) {
  const bool rounds_once = number_dtype(x) == DType::F64 || number_dtype(y) == DType::F64 || is_power_of_two(y);
  return rounds_once ? compute(Div, DType::F64, x, y) : compute(Div, DType::F64, exact_real(x), exact_real(y));
}

Value floor_quotient(const Value& x, const Value& y, DType dtype) {
  if (dtype == DType::I64 && (y.is_symbolic() || y.as_int() == -1)) {
    tracing::assume(either(py::compare(CompareOp::Ne, x, Value::integer(INT64_MIN)),
                           py::compare(CompareOp::Ne, y, Value::integer(-1))),
                    "OverflowError", "a quotient does not fit in a 64-bit int");
  }
  return compute(FloorDiv, dtype, x, y);
}

// The same value modulo 2 ** 64, by arithmetic that wraps and so cannot overflow.
ValueId wrapping(ValueId value, Trace& trace, int depth) {
  static constexpr std::pair<Opcode, Opcode> kWrapping[] = {
      {AddExact, Add}, {SubExact, Sub}, {MulExact, Mul}, {Xor, Xor}, {Or, Or}};
  for (const auto& [exact, wraps] : kWrapping) {
    const ir::Op* op = depth > 0 ? ir::producer(trace.function, value, exact) : nullptr;
    if (!op) continue;
    const ir::Values operands = op->operands;
    return trace.builder.apply(wraps,
                               {wrapping(operands[0], trace, depth - 1), wrapping(operands[1], trace, depth - 1)});
  }
  return value;
}

// Hashes and congruential generators pass 64 bits on their way to a result that only keeps the low ones.
Value low_bits(const Value& x, std::int64_t mask) {
  constexpr int kDeepest = 6;
  Trace& trace = *Trace::current();
  trace.locate();
  const ValueId wrapped = wrapping(trace.value_of(*from_number(x, DType::I64)), trace, kDeepest);
  return compute(And, DType::I64, to_number(trace.data_of(wrapped, /*is_inactive=*/true)), Value::integer(mask));
}

Value is_pole(const Value& base, const Value& exponent) {
  return both(versus_zero(CompareOp::Eq, base), both(versus_zero(CompareOp::Lt, exponent), is_finite(exponent)));
}

Value is_complex_power(const Value& base, const Value& exponent) {
  if (number_dtype(exponent) != DType::F64) return Value::boolean(false);
  const Value is_fraction = py::compare(CompareOp::Lt, compute(Floor, DType::F64, exponent), exponent);
  return both(is_fraction, both(versus_zero(CompareOp::Lt, base), is_finite(base)));
}

Value finite_power(const Value& base, const Value& exponent, std::string_view complaint) {
  Value power = compute(Pow, DType::F64, base, exponent);
  if (exponent.is_number() && py::to_float(exponent) >= 0 && py::to_float(exponent) <= 1) return power;
  tracing::require(either(is_finite(power), negated(both(is_finite(base), is_finite(exponent)))), "OverflowError",
                   complaint);
  return power;
}

Value real_power(const Value& base, const Value& exponent, Policy& policy) {
  tracing::require(negated(is_pole(base, exponent)), "ZeroDivisionError", "0.0 cannot be raised to a negative power");
  Value is_real = negated(is_complex_power(base, exponent));
  if (policy.allowed.usual_dtypes) is_real = Value::boolean(tracing::guess(is_real));
  return py::choose(is_real, [&](bool holds) {
    if (holds) return finite_power(base, exponent, "(34, 'Numerical result out of range')");
    return py::binary(BinaryOp::Pow, py::call(py::import_from("builtins", "complex"), {base}), exponent);
  });
}

Value natural_power(const Value& base, const Value& exponent) {
  assume_fits(compute(Pow, DType::F64, base, exponent));
  return compute(Pow, DType::I64, base, exponent);
}

bool is_negated(const Value& number) {
  const Trace& trace = *Trace::current();
  const ir::Op* op = ir::producer(trace.function, Trace::id_of(*number.as<Unknown>()->data), SubExact);
  return op && trace.builder.known_int(op->operands[0]) == 0;
}

// An int's power is a float if the exponent is negative. That is seldom meant, unless it is written as `2 ** -k`.
Value integer_power(const Value& base, const Value& exponent, Policy& policy) {
  const Value is_natural = versus_zero(CompareOp::Ge, exponent);
  if (is_natural.is_symbolic() && policy.allowed.natural_powers && !is_negated(exponent)) {
    policy.taken.natural_powers = true;
    tracing::assume(is_natural, "ValueError", "an int is raised to a negative power");
    return natural_power(base, exponent);
  }
  return py::choose(is_natural, [&](bool holds) {
    return holds ? natural_power(base, exponent) : real_power(base, exponent, policy);
  });
}

Value shift(BinaryOp op, const Value& x, const Value& count) {
  tracing::require(versus_zero(CompareOp::Ge, count), "ValueError", "negative shift count");
  if (op == BinaryOp::Shl) return compute(MulExact, DType::I64, x, natural_power(Value::integer(2), count));
  return compute(Shr, DType::I64, x, compute(Min, DType::I64, count, Value::integer(63)));
}

constexpr double kAnywhere = HUGE_VAL;
constexpr std::string_view kDomainError = "math domain error", kRangeError = "math range error";

// A function of the math module, which has the name of its primitive.
struct MathFunction {
  Opcode code;
  double least = -kAnywhere;
  double most = kAnywhere;
  bool is_open = false;  // Its domain lacks its ends.
  bool may_overflow = false;
};

constexpr MathFunction kMathFunctions[] = {
    {Sqrt, 0},
    {Cbrt},
    {.code = Exp2, .may_overflow = true},
    {.code = Exp, .may_overflow = true},
    {.code = Expm1, .may_overflow = true},
    {Log, 0, kAnywhere, true},
    {Log1p, -1, kAnywhere, true},
    {Log2, 0, kAnywhere, true},
    {Log10, 0, kAnywhere, true},
    {Sin, -kAnywhere, kAnywhere, true},
    {Cos, -kAnywhere, kAnywhere, true},
    {Tan, -kAnywhere, kAnywhere, true},
    {Asin, -1, 1},
    {Acos, -1, 1},
    {Atan},
    {.code = Sinh, .may_overflow = true},
    {.code = Cosh, .may_overflow = true},
    {Tanh},
    {Asinh},
    {Acosh, 1},
    {Atanh, -1, 1, true},
    {Erf},
    {Erfc},
    {.code = Lgamma, .may_overflow = true},
};

Value is_gamma_pole(const Value& x) {
  return both(py::compare(CompareOp::Eq, compute(Floor, DType::F64, x), x), versus_zero(CompareOp::Le, x));
}

Value in_range(Value y, const Value& x) {
  tracing::require(either(is_finite(y), negated(is_finite(x))), "OverflowError", kRangeError);
  return y;
}

Value gamma(const Value& x) {
  tracing::require(negated(is_gamma_pole(x)), "ValueError", kDomainError);
  return in_range(to_number(tracing::apply(Special, {from_number(x, DType::F64)}, {.ints = {0}, .name = "gamma"})), x);
}

Value apply_math(const MathFunction& function, const Value& x) {
  const auto forbid = [](const Value& is_outside) {
    tracing::require(negated(is_outside), "ValueError", kDomainError);
  };
  if (function.is_open && function.least == -kAnywhere)
    forbid(py::compare(CompareOp::Eq, magnitude(x), Value::real(kAnywhere)));
  if (function.least > -kAnywhere)
    forbid(py::compare(function.is_open ? CompareOp::Le : CompareOp::Lt, x, Value::real(function.least)));
  if (function.most < kAnywhere)
    forbid(py::compare(function.is_open ? CompareOp::Ge : CompareOp::Gt, x, Value::real(function.most)));
  if (function.code == Lgamma) forbid(both(is_gamma_pole(x), is_finite(x)));
  Value y = compute(function.code, DType::F64, x);
  return function.may_overflow ? in_range(y, x) : y;
}

Value numeric_of_two(std::string_view function, const Value& x, const Value& y) {
  if (function == "min" || function == "max") {
    const DType dtype = std::max(number_dtype(x), number_dtype(y));
    if (dtype == DType::I64) return compute(function == "min" ? Min : Max, dtype, x, y);
    return select(py::compare(function == "min" ? CompareOp::Lt : CompareOp::Gt, y, x), y, x);
  }
  if (function == "pow") {
    tracing::require(negated(either(is_pole(x, y), is_complex_power(x, y))), "ValueError", kDomainError);
    return finite_power(x, y, kRangeError);
  }
  if (function == "_tied") return compute(Retie, DType::F64, x, y);
  if (function == "_hypot") return compute(Hypot, DType::F64, x, y);
  for (const Opcode code : {Atan2, Copysign, Nextafter})
    if (function == name_of(code)) return compute(code, DType::F64, x, y);
  if (function != "fmod") return {};
  const Value remainder = compute(Fmod, DType::F64, x, y);
  tracing::require(either(negated(is_nan(remainder)), either(is_nan(x), is_nan(y))), "ValueError", kDomainError);
  return remainder;
}

Value numeric_of_one(std::string_view function, const Value& x) {
  if (function == "bool") return converted(x, DType::Bool);
  if (function == "float") return converted(x, DType::F64);
  if (function == "_detached") return compute(StopGradient, DType::F64, x);
  if (function == "_factorial") return factorial(x);
  if (function == "gamma") return gamma(x);
  if (function == "_rint") return compute(Round, DType::F64, x);
  if (function == "not") return compute(Not, DType::Bool, x);
  if (function == "abs" && number_dtype(x) == DType::F64) return magnitude(x);
  if (function == "abs") return compute(Max, DType::I64, x, py::unary(py::UnaryOp::Minus, x));
  if (function == "int" || function == "trunc") return to_integer(Trunc, x);
  if (function == "round") return to_integer(Round, x);
  if (function == "floor") return to_integer(Floor, x);
  if (function == "ceil") return to_integer(Ceil, x);
  const auto* found =
      std::ranges::find(kMathFunctions, function, [](const MathFunction& f) { return name_of(f.code); });
  return found == std::end(kMathFunctions) ? Value() : apply_math(*found, x);
}

}  // namespace

Value Specializer::unary(py::UnaryOp op, const Value& operand) {
  const DType dtype = std::max(number_dtype(operand), DType::I64);
  if (op == py::UnaryOp::Plus) return converted(operand, dtype);
  if (op == py::UnaryOp::Invert) return compute(Not, dtype, operand);
  return dtype == DType::F64 ? compute(Neg, dtype, operand) : compute(SubExact, dtype, Value::integer(0), operand);
}

Value Specializer::binary(BinaryOp op, const Value& left, const Value& right) {
  if (left.is(Kind::Choice) || right.is(Kind::Choice)) return mixed_binary(op, left, right);
  const DType widest = std::max(number_dtype(left), number_dtype(right));
  const DType dtype = std::max(widest, DType::I64);
  const bool is_real = dtype == DType::F64;
  if (op == BinaryOp::Div || op == BinaryOp::FloorDiv || op == BinaryOp::Mod)
    tracing::require(versus_zero(CompareOp::Ne, right), "ZeroDivisionError", zero_division_message(op, is_real));
  if (widest == DType::I64 && op == BinaryOp::Mod && is_power_of_two(right)) return low_bits(left, right.as_int() - 1);
  if (widest == DType::I64 && op == BinaryOp::And && right.is_int() && right.as_int() >= 0)
    return low_bits(left, right.as_int());
  switch (op) {
    case BinaryOp::Add: return compute(is_real ? Add : AddExact, dtype, left, right);
    case BinaryOp::Sub: return compute(is_real ? Sub : SubExact, dtype, left, right);
    case BinaryOp::Mul: return is_real ? compute(Mul, dtype, left, right) : integer_product(left, right);
    case BinaryOp::Div: return true_quotient(left, right);
    case BinaryOp::FloorDiv: return floor_quotient(left, right, dtype);
    case BinaryOp::Mod: return compute(Mod, dtype, left, right);
    case BinaryOp::Pow: return is_real ? real_power(left, right, policy) : integer_power(left, right, policy);
    case BinaryOp::Shl:
    case BinaryOp::Shr: return shift(op, left, right);
    case BinaryOp::And: return compute(And, widest, left, right);
    case BinaryOp::Or: return compute(Or, widest, left, right);
    case BinaryOp::Xor: return compute(Xor, widest, left, right);
    default: return py::not_implemented();
  }
}

Value Specializer::compare(CompareOp op, const Value& left, const Value& right) {
  if (left.is(Kind::Choice) || right.is(Kind::Choice)) return mixed_compare(op, left, right);
  if (op == CompareOp::Is) {
    note_identity(*left.object(), *right.object());
    return Value::boolean(left.identical(right));
  }
  const DType dtype = std::max({number_dtype(left), number_dtype(right), DType::I64});
  // Rounding cannot carry an int past a float that is small enough for every int near it to be exact.
  const auto beside = [&](const Value& x, const Value& other) {
    const bool is_safe =
        other.is_float() && !(std::abs(other.as_float()) >= kExactInDouble && std::isfinite(other.as_float()));
    return dtype == DType::F64 && !is_safe ? exact_real(x) : x;
  };
  const Value a = beside(left, right), b = beside(right, left);
  switch (op) {
    case CompareOp::Eq: return compute(Eq, dtype, a, b);
    case CompareOp::Ne: return compute(Ne, dtype, a, b);
    case CompareOp::Lt: return compute(Lt, dtype, a, b);
    case CompareOp::Le: return compute(Le, dtype, a, b);
    case CompareOp::Gt: return compute(Lt, dtype, b, a);
    case CompareOp::Ge: return compute(Le, dtype, b, a);
    default: return py::not_implemented();
  }
}

Value Specializer::numeric(std::string_view function, std::span<const Value> operands) {
  if (function == "position") return checked_position(operands[0], operands[1], py::text_of(operands[2]));
  Value result;
  if (operands.size() == 1) result = numeric_of_one(function, operands[0]);
  if (operands.size() == 2) result = numeric_of_two(function, operands[0], operands[1]);
  return result.is_bound() ? result
                           : py::call(py::import_from("_numbers", function), {operands.data(), operands.size()});
}

}  // namespace msc::specialize
