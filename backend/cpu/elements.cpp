#include "backend/cpu/elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "backend/cpu/math.h"
#include "middle/tensor/element.h"
#include "support/bug.h"

namespace msc::cpu {
namespace {

using ir::DType;
using enum ir::Opcode;

bool is_half(DType dtype) { return dtype == DType::F16 || dtype == DType::BF16; }
bool is_signed(DType dtype) { return ir::is_integer(dtype) && !ir::is_unsigned(dtype); }

Value widen(Code& code, const Value& bits, DType dtype) {
  if (dtype == DType::F16) return code.convert("fpext", code.convert("bitcast", bits, Scalar::Half), Scalar::Float);
  const Value wide = code.convert("zext", bits, Scalar::I32);
  return code.convert("bitcast", code.binary("shl", wide, integer(wide.type, 16)), Scalar::Float);
}

// Of the two nearest floats, the odd one: rounding that again is the same as rounding once.
Value round_to_odd(Code& code, const Value& x) {
  const Value nearest = code.convert("fptrunc", x, Scalar::Float);
  const Value back = code.convert("fpext", nearest, Scalar::Double);
  const Value overshot = code.compare("ogt", code.intrinsic("fabs", {back}), code.intrinsic("fabs", {x}));
  const Value truncated =
      code.binary("sub", code.convert("bitcast", nearest, Scalar::I32), code.convert("zext", overshot, Scalar::I32));
  const Value inexact = code.convert("zext", code.compare("one", back, x), Scalar::I32);
  return code.convert("bitcast", code.binary("or", truncated, inexact), Scalar::Float);
}

Value narrow(Code& code, Value x, DType dtype) {
  if (x.type.scalar == Scalar::Double) x = round_to_odd(code, x);
  if (dtype == DType::F16) return code.convert("bitcast", code.convert("fptrunc", x, Scalar::Half), Scalar::I16);
  const Value bits = code.convert("bitcast", x, Scalar::I32);
  const auto number = [&](std::int64_t value) { return integer(bits.type, value); };
  const Value odd = code.binary("and", code.binary("lshr", bits, number(16)), number(1));
  const Value rounded = code.binary("lshr", code.add(code.add(bits, odd), number(0x7fff)), number(16));
  return code.convert("trunc", code.select(code.compare("uno", x, x), number(0x7fc0), rounded), Scalar::I16);
}

Value resize(Code& code, const Value& x, bool extend_sign, Scalar to) {
  return code.convert(to < x.type.scalar ? "trunc" : extend_sign ? "sext" : "zext", x, to);
}

// As ir::truncate_float.
Value truncate(Code& code, const Value& x, DType to) {
  const bool is_narrow = ir::size_of(to) < 4 || to == DType::I32;
  const Type through = x.type.with(is_narrow ? Scalar::I32 : Scalar::I64);
  const double limit = is_narrow ? 0x1p31 : 0x1p63;
  const Value lowest = integer(through, is_narrow ? INT32_MIN : INT64_MIN);
  const Value fits = code.compare("olt", code.intrinsic("fabs", {x}), real(x.type, limit));
  Value whole = code.select(fits, code.convert("fptosi", x, through.scalar), lowest);
  if (to == DType::U64) {
    const Value above = code.compare("oge", x, real(x.type, limit));
    const Value is_large = code.binary("and", above, code.compare("olt", x, real(x.type, 2 * limit)));
    whole = code.select(is_large, code.convert("fptoui", x, Scalar::I64), whole);
  }
  return resize(code, whole, true, register_type(to));
}

Value cast(Code& code, const Value& x, DType from, DType to) {
  if (from == to) return x;
  if (is_half(from)) return cast(code, widen(code, x, from), DType::F32, to);
  if (is_half(to)) return narrow(code, ir::is_float(from) ? x : cast(code, x, from, DType::F64), to);
  const Scalar target = register_type(to);
  if (to == DType::Bool) return code.compare(ir::is_float(from) ? "une" : "ne", x, zero_of(from));
  if (!ir::is_float(from))
    return ir::is_float(to) ? code.convert(is_signed(from) ? "sitofp" : "uitofp", x, target)
                            : resize(code, x, is_signed(from), target);
  return ir::is_float(to) ? code.convert(to == DType::F64 ? "fpext" : "fptrunc", x, target) : truncate(code, x, to);
}

// Python's quotient or remainder.
Value divide_floats(Code& code, ir::Opcode operation, const Value& a, const Value& b) {
  const Value zero = real(a.type, 0);
  const Value rest = code.binary("frem", a, b);
  const Value is_negative = code.compare("olt", rest, zero);
  const Value differs = code.binary("xor", is_negative, code.compare("olt", b, zero));
  const Value is_exact = code.compare("oeq", rest, zero);
  if (operation == Mod) {
    const Value moved = code.select(differs, code.binary("fadd", rest, b), rest);
    return code.select(is_exact, code.intrinsic("copysign", {zero, b}), moved);
  }
  const Value ratio = code.binary("fdiv", a, b);
  const Value whole = code.intrinsic("rint", {code.binary("fdiv", code.binary("fsub", a, rest), b)});
  const Value borrow = code.select(is_exact, zero, code.select(differs, real(a.type, 1), zero));
  const Value quotient = code.binary("fsub", whole, borrow);
  const Value signed_zero = code.intrinsic("copysign", {zero, ratio});
  const Value result = code.select(code.compare("oeq", quotient, zero), signed_zero, quotient);
  return code.select(code.compare("oeq", b, zero), ratio, result);
}

Value divide_integers(Code& code, ir::Opcode operation, const Value& a, const Value& b, bool has_sign) {
  if (!has_sign) return code.binary(operation == Mod ? "urem" : "udiv", a, b);
  // The lowest value over -1 would trap.
  const bool may_negate = b.known.value_or(-1) == -1;
  const Value zero = integer(a.type, 0);
  const Value negates = may_negate ? code.compare("eq", b, integer(b.type, -1)) : Value();
  const Value divisor = may_negate ? code.select(negates, integer(b.type, 1), b) : b;
  const Value rest = code.binary("srem", a, divisor);
  const Value differs = code.compare("slt", code.binary("xor", rest, b), zero);
  const Value borrows = code.binary("and", differs, code.compare("ne", rest, zero));
  if (operation == Mod) return code.select(borrows, code.binary("add", rest, b), rest);
  const Value truncated = code.binary("sdiv", a, divisor);
  const Value quotient = code.binary("sub", truncated, code.convert("zext", borrows, a.type.scalar));
  return may_negate ? code.select(negates, code.binary("sub", zero, a), quotient) : quotient;
}

Value apply_to_floats(Code& code, ir::Opcode operation, const Values& operands) {
  const Value &a = operands.front(), &b = operands.back();
  const Value zero = real(a.type, 0);
  switch (operation) {
    case Neg: return code.emit(a.type, "fneg ", a);
    case Abs: return code.intrinsic("fabs", {a});
    case Sign: {
      const Value unit = code.intrinsic("copysign", {real(a.type, 1), a});
      const Value other = code.select(code.compare("uno", a, a), a, zero);
      return code.select(code.compare("one", a, zero), unit, other);
    }
    case Floor: return code.intrinsic("floor", {a});
    case Ceil: return code.intrinsic("ceil", {a});
    case Round: return code.intrinsic("rint", {a});
    case Trunc: return code.intrinsic("trunc", {a});
    case Sqrt: return code.intrinsic("sqrt", {a});
    case Add: return code.binary("fadd", a, b);
    case Sub: return code.binary("fsub", a, b);
    case Mul: return code.binary("fmul", a, b);
    case Div: return code.binary("fdiv", a, b);
    case Mul0: {
      const Value product = code.binary("fmul", a, b);
      return code.select(code.compare("une", a, zero), product, zero);
    }
    case FloorDiv:
    case Mod: return divide_floats(code, operation, a, b);
    case Min:
    case Max: {
      const Value ordered = code.select(code.compare(operation == Min ? "olt" : "ogt", a, b), a, b);
      return code.select(code.compare("uno", a, a), a, ordered);
    }
    case Eq: return code.compare("oeq", a, b);
    case Ne: return code.compare("une", a, b);
    case Lt: return code.compare("olt", a, b);
    case Le: return code.compare("ole", a, b);
    default: return math_function(code, operation, operands);
  }
}

Value apply_to_integers(Code& code, ir::Opcode operation, const Values& operands, DType dtype) {
  const Value &a = operands.front(), &b = operands.back();
  const bool has_sign = is_signed(dtype), is_bool = dtype == DType::Bool;
  const Value zero = integer(a.type, 0);
  switch (operation) {
    case Neg: return code.binary("sub", zero, a);
    case Abs: return has_sign ? code.intrinsic("abs", {a, integer(Scalar::I1, 0)}) : a;
    case Sign:
      if (!has_sign) return code.intrinsic("umin", {a, integer(a.type, 1)});
      return code.intrinsic("smax", {code.intrinsic("smin", {a, integer(a.type, 1)}), integer(a.type, -1)});
    case Floor:
    case Ceil:
    case Round:
    case Trunc: return a;
    case Not: return code.binary("xor", a, integer(a.type, is_bool ? 1 : -1));
    case AddExact:
    case Add: return code.binary(is_bool ? "or" : "add", a, b);
    case SubExact:
    case Sub: return code.binary("sub", a, b);
    case MulExact:
    case Mul0:
    case Mul: return code.binary(is_bool ? "and" : "mul", a, b);
    case FloorDiv:
    case Mod: return divide_integers(code, operation, a, b, has_sign);
    case Min: return is_bool ? code.binary("and", a, b) : code.intrinsic(has_sign ? "smin" : "umin", operands);
    case Max: return is_bool ? code.binary("or", a, b) : code.intrinsic(has_sign ? "smax" : "umax", operands);
    case And: return code.binary("and", a, b);
    case Or: return code.binary("or", a, b);
    case Xor: return code.binary("xor", a, b);
    case Shl:
    case Shr: {
      const Value most = integer(a.type, 8 * a.type.scalar_bytes() - 1);
      if (operation == Shr && has_sign) return code.binary("ashr", a, code.intrinsic("umin", {b, most}));
      const Value shifted = code.binary(operation == Shl ? "shl" : "lshr", a, b);
      return code.select(code.compare("ule", b, most), shifted, zero);
    }
    case Eq: return code.compare("eq", a, b);
    case Ne: return code.compare("ne", a, b);
    case Lt: return code.compare(has_sign ? "slt" : "ult", a, b);
    case Le: return code.compare(has_sign ? "sle" : "ule", a, b);
    default: bug("an integer primitive has no code");
  }
}

}  // namespace

Scalar register_type(DType dtype) { return dtype == DType::Bool ? Scalar::I1 : memory_type(dtype); }

Scalar memory_type(DType dtype) {
  if (dtype == DType::F32 || dtype == DType::F64) return dtype == DType::F32 ? Scalar::Float : Scalar::Double;
  const std::size_t size = ir::size_of(dtype);
  return size == 1 ? Scalar::I8 : size == 2 ? Scalar::I16 : size == 4 ? Scalar::I32 : Scalar::I64;
}

Value to_memory(Code& code, const Value& value) {
  return value.type.scalar == Scalar::I1 ? code.convert("zext", value, Scalar::I8) : value;
}

Value from_memory(Code& code, const Value& value, DType dtype) {
  return dtype == DType::Bool ? code.compare("ne", value, integer(value.type, 0)) : value;
}

Value load_element(Code& code, DType dtype, const Value& data, const Value& position) {
  const Scalar type = memory_type(dtype);
  return from_memory(code, code.load(type, code.advance(data, type, position)), dtype);
}

void store_element(Code& code, const Value& value, const Value& data, const Value& position) {
  const Value stored = to_memory(code, value);
  code.store(stored, code.advance(data, stored.type.scalar, position));
}

Value element_of(const ir::Tensor& tensor, std::int64_t position) {
  const Scalar type = register_type(tensor.dtype());
  if (Type(type).is_float()) return real(type, tensor.float_at(position));
  const std::size_t size = ir::size_of(tensor.dtype()), unused = 64 - 8 * size;
  std::uint64_t bits = 0;
  std::memcpy(&bits, tensor.data() + position * size, size);
  return integer(type, static_cast<std::int64_t>(bits << unused) >> unused);
}

Value zero_of(DType dtype) {
  const Type type = register_type(dtype);
  return type.is_float() ? real(type, 0) : integer(type, 0);
}

ir::Tensor identity_of(ir::Opcode fold, DType dtype) {
  if (fold == Add || fold == Mul) return ir::Tensor::of_int(dtype, fold == Add ? 0 : 1);
  if (ir::is_float(dtype)) return ir::Tensor::of_float(dtype, fold == Min ? HUGE_VAL : -HUGE_VAL);
  if (!is_signed(dtype)) return ir::Tensor::of_int(dtype, fold == Min ? -1 : 0);
  const std::int64_t highest = INT64_MAX >> (64 - 8 * ir::size_of(dtype));
  return ir::Tensor::of_int(dtype, fold == Min ? highest : ~highest);
}

Value apply(Code& code, ir::Opcode operation, Values operands, DType from, DType to) {
  int lanes = 1;
  for (const Value& operand : operands) lanes = std::max(lanes, operand.type.lanes);
  for (Value& operand : operands) operand = code.splat(operand, lanes);
  if (operation == Select) return code.select(operands[0], operands[1], operands[2]);
  if (operation == Cast) return cast(code, operands[0], from, to);
  if (!ir::is_float(from)) return apply_to_integers(code, operation, operands, from);
  if (!is_half(from)) return apply_to_floats(code, operation, operands);
  for (Value& operand : operands) operand = widen(code, operand, from);
  const Value result = apply_to_floats(code, operation, operands);
  return to == DType::Bool ? result : narrow(code, result, to);
}

Value fold_lanes(Code& code, ir::Opcode operation, Value vector, DType dtype) {
  while (vector.type.lanes > 2) {
    const int half = vector.type.lanes / 2;
    const Value low = code.shuffle(vector, vector, half, [](int lane) { return lane; });
    const Value high = code.shuffle(vector, vector, half, [&](int lane) { return lane + half; });
    vector = fold(code, operation, low, high, dtype);
  }
  if (vector.type.lanes == 1) return vector;
  const Value first = code.lane(vector, 0);
  return fold(code, operation, first, code.lane(vector, 1), dtype);
}

}  // namespace msc::cpu
