// Python's arithmetic on numbers that are known only at run time.
#include <cmath>
#include <numbers>

#include "middle/ir/walk.h"
#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

using py::BinaryOp;
using py::CompareOp;
using tracing::from_number;
using tracing::number_dtype;

Value compute(Opcode code, DType dtype, const Value& x) {
  return tracing::to_number(tracing::apply(code, {from_number(x, dtype)}));
}

Value compute(Opcode code, DType dtype, const Value& x, const Value& y) {
  return tracing::to_number(tracing::apply(code, {from_number(x, dtype), from_number(y, dtype)}));
}

Value converted(const Value& x, DType dtype) { return tracing::to_number(from_number(x, dtype)); }

Value select(const Value& condition, const Value& then, const Value& otherwise) {
  const DType dtype = std::max(number_dtype(then), number_dtype(otherwise));
  return tracing::to_number(tracing::apply(
      Opcode::Select, {from_number(condition, DType::Bool), from_number(then, dtype), from_number(otherwise, dtype)}));
}

Value versus_zero(CompareOp op, const Value& x) { return py::compare(op, x, Value::integer(0)); }
Value either(const Value& a, const Value& b) { return py::binary(BinaryOp::Or, a, b); }
Value magnitude(const Value& x) { return compute(Opcode::Abs, DType::F64, x); }

void require_divisor(const Value& is_nonzero, std::string_view complaint) {
  tracing::require(is_nonzero, tracing::in_graph() ? "ValueError" : "ZeroDivisionError", complaint);
}

void require_fits(const Value& real) {
  constexpr double kTwoTo63 = 9223372036854775808.0;
  tracing::require(py::compare(CompareOp::Lt, magnitude(real), Value::real(kTwoTo63)), "ValueError",
                   "{} does not fit in a 64-bit int", {real});
}

Value to_integer(Opcode rounding, const Value& x) {
  if (number_dtype(x) != DType::F64) return converted(x, DType::I64);
  require_fits(x);
  return converted(compute(rounding, DType::F64, x), DType::I64);
}

Value real_power(const Value& base, const Value& exponent) {
  require_divisor(either(versus_zero(CompareOp::Ne, base), versus_zero(CompareOp::Ge, exponent)),
                  "0.0 cannot be raised to a negative power");
  return compute(Opcode::Pow, DType::F64, base, exponent);
}

bool is_negated(const Value& number) {
  const Trace& trace = *Trace::current();
  const ir::Op* op = ir::producer(trace.function, Trace::id_of(*number.as<Unknown>()->data), Opcode::SubExact);
  return op && trace.builder.known_int(op->operands[0]) == 0;
}

// The type of an int's power depends on the exponent's sign. `2 ** -k` is taken to mean the float.
Value integer_power(const Value& base, const Value& exponent) {
  if (exponent.is_symbolic() ? is_negated(exponent) : exponent.as_int() < 0) return real_power(base, exponent);
  tracing::require(versus_zero(CompareOp::Ge, exponent), "ValueError",
                   "a run-time int cannot be raised to the negative power {}: make the base a float", {exponent});
  require_fits(compute(Opcode::Pow, DType::F64, base, exponent));
  return compute(Opcode::Pow, DType::I64, base, exponent);
}

Value shift(BinaryOp op, const Value& x, const Value& count) {
  tracing::require(versus_zero(CompareOp::Ge, count), "ValueError", "negative shift count");
  if (op == BinaryOp::Shl)
    return compute(Opcode::MulExact, DType::I64, x, py::binary(BinaryOp::Pow, Value::integer(2), count));
  return compute(Opcode::Shr, DType::I64, x, compute(Opcode::Min, DType::I64, count, Value::integer(63)));
}

constexpr double kAnywhere = HUGE_VAL;

struct MathFunction {
  std::string_view name;
  Opcode code;
  double least = -kAnywhere;
  double most = kAnywhere;
  bool has_poles = false;  // At the ends of its domain.
  double scale = 1;
};

constexpr MathFunction kMathFunctions[] = {
    {"sqrt", Opcode::Sqrt, 0},
    {"exp", Opcode::Exp},
    {"expm1", Opcode::Expm1},
    {"log", Opcode::Log, 0, kAnywhere, true},
    {"log1p", Opcode::Log1p, -1, kAnywhere, true},
    {"log2", Opcode::Log, 0, kAnywhere, true, std::numbers::ln2},
    {"log10", Opcode::Log, 0, kAnywhere, true, std::numbers::ln10},
    {"sin", Opcode::Sin},
    {"cos", Opcode::Cos},
    {"tan", Opcode::Tan},
    {"asin", Opcode::Asin, -1, 1},
    {"acos", Opcode::Acos, -1, 1},
    {"atan", Opcode::Atan},
    {"sinh", Opcode::Sinh},
    {"cosh", Opcode::Cosh},
    {"tanh", Opcode::Tanh},
    {"asinh", Opcode::Asinh},
    {"acosh", Opcode::Acosh, 1},
    {"atanh", Opcode::Atanh, -1, 1, true},
    {"erf", Opcode::Erf},
    {"erfc", Opcode::Erfc},
    {"lgamma", Opcode::Lgamma},
};

Value apply_math(const MathFunction& function, const Value& x) {
  const auto forbid = [&](CompareOp op, double limit) {
    if (std::isinf(limit)) return;
    const Value is_outside = py::compare(op, x, Value::real(limit));
    tracing::require(compute(Opcode::Not, DType::Bool, is_outside), "ValueError", "math domain error");
  };
  forbid(function.has_poles ? CompareOp::Le : CompareOp::Lt, function.least);
  forbid(function.has_poles ? CompareOp::Ge : CompareOp::Gt, function.most);
  Value y = compute(function.code, DType::F64, x);
  if (function.scale == 1) return y;
  // Programs round these to count digits, so an exact power of the base must give a whole number.
  y = compute(Opcode::Div, DType::F64, y, Value::real(function.scale));
  const Value whole = compute(Opcode::Round, DType::F64, y);
  const Value base = Value::real(std::round(std::exp(function.scale)));
  return select(py::compare(CompareOp::Eq, compute(Opcode::Pow, DType::F64, base, whole), x), whole, y);
}

Value numeric_of_two(std::string_view function, const Value& x, const Value& y) {
  if (function == "min" || function == "max") {
    const DType dtype = std::max(number_dtype(x), number_dtype(y));
    if (dtype == DType::I64) return compute(function == "min" ? Opcode::Min : Opcode::Max, dtype, x, y);
    return select(py::compare(function == "min" ? CompareOp::Lt : CompareOp::Gt, y, x), y, x);
  }
  if (function == "pow") return compute(Opcode::Pow, DType::F64, x, y);
  if (function == "atan2") return compute(Opcode::Atan2, DType::F64, x, y);
  const auto with_sign_of = [](const Value& size, const Value& model) {
    const Value inverse = compute(Opcode::Div, DType::F64, Value::real(1), model);  // Tells -0.0 from 0.0.
    const Value is_negative = either(versus_zero(CompareOp::Lt, model), versus_zero(CompareOp::Lt, inverse));
    return select(is_negative, compute(Opcode::Neg, DType::F64, size), size);
  };
  if (function == "copysign") return with_sign_of(magnitude(x), y);
  if (function != "fmod") return {};
  tracing::require(versus_zero(CompareOp::Ne, y), "ValueError", "math domain error");
  return with_sign_of(compute(Opcode::Mod, DType::F64, magnitude(x), magnitude(y)), x);
}

Value numeric_of_one(std::string_view function, const Value& x) {
  if (function == "bool") return converted(x, DType::Bool);
  if (function == "float") return converted(x, DType::F64);
  if (function == "not") return compute(Opcode::Not, DType::Bool, x);
  if (function == "abs") return compute(Opcode::Abs, std::max(number_dtype(x), DType::I64), x);
  if (function == "int" || function == "trunc") return to_integer(Opcode::Trunc, x);
  if (function == "round") return to_integer(Opcode::Round, x);
  if (function == "floor") return to_integer(Opcode::Floor, x);
  if (function == "ceil") return to_integer(Opcode::Ceil, x);
  if (function == "exp2") return compute(Opcode::Pow, DType::F64, Value::real(2), x);
  const auto* found = std::ranges::find(kMathFunctions, function, &MathFunction::name);
  return found == std::end(kMathFunctions) ? Value() : apply_math(*found, x);
}

}  // namespace

Value Specializer::unary(py::UnaryOp op, const Value& operand) {
  const DType dtype = std::max(number_dtype(operand), DType::I64);
  if (op == py::UnaryOp::Plus) return converted(operand, dtype);
  if (op == py::UnaryOp::Invert) return compute(Opcode::Not, dtype, operand);
  return dtype == DType::F64 ? compute(Opcode::Neg, dtype, operand)
                             : compute(Opcode::SubExact, dtype, Value::integer(0), operand);
}

Value Specializer::binary(BinaryOp op, const Value& left, const Value& right) {
  const DType widest = std::max(number_dtype(left), number_dtype(right));
  const DType dtype = std::max(widest, DType::I64);
  const bool is_real = dtype == DType::F64;
  if (op == BinaryOp::Div || op == BinaryOp::FloorDiv || op == BinaryOp::Mod)
    require_divisor(versus_zero(CompareOp::Ne, right), op == BinaryOp::Mod ? "modulo by zero" : "division by zero");
  switch (op) {
    case BinaryOp::Add: return compute(is_real ? Opcode::Add : Opcode::AddExact, dtype, left, right);
    case BinaryOp::Sub: return compute(is_real ? Opcode::Sub : Opcode::SubExact, dtype, left, right);
    case BinaryOp::Mul: return compute(is_real ? Opcode::Mul : Opcode::MulExact, dtype, left, right);
    case BinaryOp::Div: return compute(Opcode::Div, DType::F64, left, right);
    case BinaryOp::FloorDiv: return compute(Opcode::FloorDiv, dtype, left, right);
    case BinaryOp::Mod: return compute(Opcode::Mod, dtype, left, right);
    case BinaryOp::Pow: return is_real ? real_power(left, right) : integer_power(left, right);
    case BinaryOp::Shl:
    case BinaryOp::Shr: return shift(op, left, right);
    case BinaryOp::And: return compute(Opcode::And, widest, left, right);
    case BinaryOp::Or: return compute(Opcode::Or, widest, left, right);
    case BinaryOp::Xor: return compute(Opcode::Xor, widest, left, right);
    default: return py::not_implemented();
  }
}

Value Specializer::compare(CompareOp op, const Value& left, const Value& right) {
  if (op == CompareOp::Is) {
    note_identity(*left.object(), *right.object());
    return Value::boolean(left.identical(right));
  }
  const DType dtype = std::max({number_dtype(left), number_dtype(right), DType::I64});
  switch (op) {
    case CompareOp::Eq: return compute(Opcode::Eq, dtype, left, right);
    case CompareOp::Ne: return compute(Opcode::Ne, dtype, left, right);
    case CompareOp::Lt: return compute(Opcode::Lt, dtype, left, right);
    case CompareOp::Le: return compute(Opcode::Le, dtype, left, right);
    case CompareOp::Gt: return compute(Opcode::Lt, dtype, right, left);
    case CompareOp::Ge: return compute(Opcode::Le, dtype, right, left);
    default: return py::not_implemented();
  }
}

Value Specializer::numeric(std::string_view function, std::span<const Value> operands) {
  Value result =
      operands.size() == 1 ? numeric_of_one(function, operands[0]) : numeric_of_two(function, operands[0], operands[1]);
  if (!result.is_bound()) py::escape(fmt::format("it needs `{}` of a number that is computed at run time", function));
  return result;
}

}  // namespace msc::specialize
