#include "backend/cuda/scalar_code.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "backend/cuda/text.h"
#include "middle/ops/primitive.h"

namespace msc::cuda {
namespace {

using ir::DType;
using enum ir::Opcode;

const char* infix(ir::Opcode code, DType dtype) {
  switch (code) {
    case Add: return is_float(dtype) ? "+" : nullptr;
    case Sub: return is_float(dtype) ? "-" : nullptr;
    case Mul: return is_float(dtype) ? "*" : nullptr;
    case Div: return "/";
    case And: return "&";
    case Or: return "|";
    case Xor: return "^";
    case Eq: return "==";
    case Ne: return "!=";
    case Lt: return "<";
    case Le: return "<=";
    default: return nullptr;
  }
}

// In a dtype that C++ has.
std::string native_expression(ir::Opcode code, DType dtype, std::span<const std::string> x) {
  if (const char* symbol = infix(code, dtype)) return format("{} {} {}", x[0], symbol, x[1]);
  if (code == Not) return (dtype == DType::Bool ? "!" : "~") + x[0];
  if (code >= Floor && code <= Trunc && !is_float(dtype)) return x[0];
  if (code == Round) return format("rint({})", x[0]);
  const bool is_in_math_library =
      (code >= Floor && code <= Lgamma && code != Sigmoid) || (code >= Atan2 && code <= Nextafter);
  const ir::Opcode plain = code == AddExact ? Add : code == SubExact ? Sub : code == MulExact ? Mul : code;
  return format("{}{}({})", is_in_math_library ? "" : "op::", name_of(plain), join(x));
}

}  // namespace

std::string_view element_type(DType dtype) {
  static constexpr std::string_view kNames[ir::kDTypeCount] = {"bool", "i8",  "i16",  "i32", "i64", "u8",  "u16", "u32",
                                                               "u64",  "f16", "bf16", "f32", "f64", "c64", "c128"};
  return kNames[static_cast<std::size_t>(dtype)];
}

DType widened(DType dtype) { return dtype == DType::F16 || dtype == DType::BF16 ? DType::F32 : dtype; }

std::string literal(const ir::Tensor& tensor, std::int64_t index) {
  const DType dtype = tensor.dtype();
  std::uint64_t bits = 0;
  std::memcpy(&bits, tensor.data() + index * size_of(dtype), size_of(dtype));
  if (dtype == DType::Bool) return bits != 0 ? "true" : "false";
  if (widened(dtype) != dtype) return format("{}{{{:#x}}}", element_type(dtype), bits);
  if (is_integer(dtype)) {
    const std::int64_t number = tensor.int_at(index);
    const bool is_plain = number != std::numeric_limits<std::int64_t>::min();
    return format("{}({})", element_type(dtype), is_plain ? format("{}", number) : format("{:#x}", bits));
  }
  const double number = tensor.float_at(index);
  if (!std::isnormal(number) && number != 0) return format("with_bits<{}>({:#x}ULL)", element_type(dtype), bits);
  std::string digits = dtype == DType::F32 ? format("{}", static_cast<float>(number)) : format("{}", number);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return dtype == DType::F32 ? digits + 'f' : digits;
}

bool has_expression(ir::Opcode code) {
  return ir::primitive(code).is(ir::kElementwise) && code != Polygamma && code != Erfinv;
}

std::string expression(ir::Opcode code, DType from, DType to, std::span<const std::string> operands) {
  if (code == StopGradient || code == Retie) return operands[0];
  if (code == Select) return format("{} ? {} : {}", operands[0], operands[1], operands[2]);
  if (code == Cast) return format("convert<{}>({})", element_type(to), operands[0]);
  if (widened(from) == from) return native_expression(code, from, operands);

  std::vector<std::string> wide;
  for (const std::string& operand : operands) wide.push_back(format("widen({})", operand));
  return format("convert<{}>({})", element_type(to), native_expression(code, DType::F32, wide));
}

std::string precondition(ir::Opcode code, DType dtype, std::span<const std::string> operands) {
  if (code == AddExact || code == SubExact || code == MulExact)
    return format("op::{}_fits({})", name_of(code), join(operands));
  return (code == FloorDiv || code == Mod) && !is_float(dtype) ? operands[1] + " != 0" : "";
}

std::string_view fold_object(ir::Opcode code) {
  return code == Add ? "Add{}" : code == Mul ? "Mul{}" : code == Max ? "Max{}" : "Min{}";
}

std::string fold_identity(ir::Opcode code, DType dtype) {
  if (code == Add || code == Mul) return literal(ir::Tensor::of_int(dtype, code == Mul ? 1 : 0), 0);
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (is_float(dtype)) return literal(ir::Tensor::of_float(dtype, code == Max ? -kInfinity : kInfinity), 0);
  const bool is_signed = is_integer(dtype) && !is_unsigned(dtype);
  const std::uint64_t lowest = is_signed ? std::uint64_t{1} << (8 * size_of(dtype) - 1) : 0;
  return literal(ir::Tensor::of_int(dtype, static_cast<std::int64_t>(code == Max ? lowest : ~lowest)), 0);
}

}  // namespace msc::cuda
