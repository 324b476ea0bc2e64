#include "backend/cpu/elements.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "backend/cpu/math.h"
#include "support/bug.h"

namespace msc::cpu {
namespace {

using ir::Basic;
using ir::DType;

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

Value convert(Code& code, const Value& x, DType from, DType to) {
  if (is_half(from)) return widen(code, x, from);
  if (is_half(to)) return narrow(code, x, to);
  const Scalar target = register_type(to);
  if (is_float(from) && is_float(to)) return code.convert(to == DType::F64 ? "fpext" : "fptrunc", x, target);
  if (is_float(from)) return code.convert(is_signed(to) ? "fptosi" : "fptoui", x, target);
  if (is_float(to)) return code.convert(is_signed(from) ? "sitofp" : "uitofp", x, target);
  return code.convert(target < x.type.scalar ? "trunc" : is_signed(from) ? "sext" : "zext", x, target);
}

Value fits(Code& code, std::string_view operation, const Values& x) {
  const Value checked = code.call(Scalar::Checked, concat("llvm.", operation, ".with.overflow.i64"), x);
  return code.binary("xor", code.emit(Scalar::I1, "extractvalue ", checked, ", 1"), integer(Scalar::I1, 1));
}

Value write_basic(Code& code, const ir::Scalar::Node& node, const Values& x) {
  const Value &a = x.front(), &b = x.back();
  const DType dtype = node.operands[0]->dtype;
  const auto pick = [&](const char* of_floats, const char* of_signed, const char* of_unsigned) {
    return is_float(dtype) ? of_floats : is_signed(dtype) ? of_signed : of_unsigned;
  };
  if ((node.basic == Basic::Eq || node.basic == Basic::Ne) && a.known && b.known)
    return integer(a.type.with(Scalar::I1), (a.known == b.known) == (node.basic == Basic::Eq) ? 1 : 0);
  switch (node.basic) {
    case Basic::Neg: return is_float(dtype) ? code.emit(a.type, "fneg ", a) : code.binary("sub", integer(a.type, 0), a);
    case Basic::Add: return code.binary(pick("fadd", "add", "add"), a, b);
    case Basic::Sub: return code.binary(pick("fsub", "sub", "sub"), a, b);
    case Basic::Mul: return code.binary(pick("fmul", "mul", "mul"), a, b);
    case Basic::Div: return code.binary(pick("fdiv", "sdiv", "udiv"), a, b);
    case Basic::Rem: return code.binary(pick("frem", "srem", "urem"), a, b);
    case Basic::And: return code.binary("and", a, b);
    case Basic::Or: return code.binary("or", a, b);
    case Basic::Xor: return code.binary("xor", a, b);
    case Basic::Shl: return code.binary("shl", a, b);
    case Basic::Shr: return code.binary(is_signed(dtype) ? "ashr" : "lshr", a, b);
    case Basic::Eq: return code.compare(pick("oeq", "eq", "eq"), a, b);
    case Basic::Ne: return code.compare(pick("une", "ne", "ne"), a, b);
    case Basic::Lt: return code.compare(pick("olt", "slt", "ult"), a, b);
    case Basic::Le: return code.compare(pick("ole", "sle", "ule"), a, b);
    case Basic::AddFits: return fits(code, "sadd", x);
    case Basic::SubFits: return fits(code, "ssub", x);
    case Basic::MulFits: return fits(code, "smul", x);
    case Basic::Select: return code.select(a, x[1], b);
    case Basic::Convert: return convert(code, a, dtype, node.dtype);
    case Basic::Call: return math_function(code, node.callee, x);
    default: bug("a leaf of scalar code has operands");
  }
}

// Writes what an expression needs, each node once. An arm that a known condition rules out is not written.
class ScalarWriter {
 public:
  ScalarWriter(Code& code, Values operands) : code_(code), operands_(std::move(operands)) {
    for (const Value& operand : operands_) lanes_ = std::max(lanes_, operand.type.lanes);
    for (Value& operand : operands_) operand = code.splat(operand, lanes_);
  }

  Value write(const ir::Scalar& scalar) {
    if (scalar->basic == Basic::Operand) return operands_[scalar->position];
    if (scalar->basic == Basic::Constant) return code_.splat(element_of(scalar->constant, 0), lanes_);
    if (const auto found = written_.find(&*scalar); found != written_.end()) return found->second;
    Values x;
    for (const ir::Scalar& operand : scalar->operands) {
      x.push_back(write(operand));
      if (scalar->basic == Basic::Select && x[0].known) return write(scalar->operands[x[0].known == 0 ? 2 : 1]);
    }
    return written_[&*scalar] = write_basic(code_, *scalar, x);
  }

 private:
  Code& code_;
  Values operands_;
  int lanes_ = 1;
  std::unordered_map<const ir::Scalar::Node*, Value> written_;
};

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

Value apply(Code& code, const ir::Scalar& scalar, Values operands) {
  return ScalarWriter(code, std::move(operands)).write(scalar);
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
