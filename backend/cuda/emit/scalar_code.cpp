#include "backend/cuda/emit/scalar_code.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <unordered_map>
#include <vector>

#include "backend/cuda/emit/text.h"
#include "support/bug.h"

namespace msc::cuda {
namespace {

using ir::Basic;
using ir::DType;

// An operator's result is in parentheses, so it can be an operand as it is.
std::string basic_text(const ir::Scalar::Node& node, std::span<const std::string> x) {
  const bool is_exact = !is_float(node.dtype);
  const auto call = [&](std::string_view callee) { return format("{}({})", callee, join(x)); };
  const auto infix = [&](std::string_view symbol) {  // C++ promotes narrow integers, so they are converted back.
    return format("{}({} {} {})", is_integer(node.dtype) ? element_type(node.dtype) : "", x[0], symbol, x[1]);
  };
  switch (node.basic) {
    case Basic::Neg: return call("op::neg");
    case Basic::Add: return is_exact ? call("op::add") : infix("+");
    case Basic::Sub: return is_exact ? call("op::sub") : infix("-");
    case Basic::Mul: return is_exact ? call("op::mul") : infix("*");
    case Basic::Div: return infix("/");
    case Basic::Rem: return is_exact ? infix("%") : call("fmod");
    case Basic::And: return infix("&");
    case Basic::Or: return infix("|");
    case Basic::Xor: return infix("^");
    case Basic::Shl: return infix("<<");
    case Basic::Shr: return infix(">>");
    case Basic::Eq: return infix("==");
    case Basic::Ne: return infix("!=");
    case Basic::Lt: return infix("<");
    case Basic::Le: return infix("<=");
    case Basic::AddFits: return call("op::add_fits");
    case Basic::SubFits: return call("op::sub_fits");
    case Basic::MulFits: return call("op::mul_fits");
    case Basic::Select: return format("({} ? {} : {})", x[0], x[1], x[2]);
    case Basic::Convert: return call(format("convert<{}>", element_type(node.dtype)));
    case Basic::Call: return call(node.callee == "pow" ? "op::pow" : node.callee);
    default: bug("a leaf of scalar code has operands");
  }
}

// Writes a node where it is used, unless several use it. Those become the constants of a lambda that is called at once.
class ScalarWriter {
 public:
  explicit ScalarWriter(std::span<const std::string> operands) : operands_(operands) {}

  std::string write(const ir::Scalar& scalar) && {
    count_uses(scalar);
    std::string result = text_of(scalar);
    if (result.starts_with('(') && !scalar->operands.empty()) result = result.substr(1, result.size() - 2);
    return names_.empty() ? result : format("[&] {{ {}return {}; }}()", constants_, result);
  }

 private:
  void count_uses(const ir::Scalar& scalar) {
    if (++uses_[&*scalar] > 1) return;
    for (const ir::Scalar& operand : scalar->operands) count_uses(operand);
  }

  std::string text_of(const ir::Scalar& scalar) {
    if (scalar->basic == Basic::Operand) return operands_[scalar->position];
    if (scalar->basic == Basic::Constant) return literal(scalar->constant, 0);
    if (const auto named = names_.find(&*scalar); named != names_.end()) return named->second;
    std::vector<std::string> x;
    for (const ir::Scalar& operand : scalar->operands) x.push_back(text_of(operand));
    if (uses_[&*scalar] == 1) return basic_text(*scalar, x);
    const std::string name = format("part{}", names_.size());
    constants_ += format("const {} {} = {}; ", element_type(scalar->dtype), name, basic_text(*scalar, x));
    return names_[&*scalar] = name;
  }

  std::span<const std::string> operands_;
  std::unordered_map<const ir::Scalar::Node*, int> uses_;
  std::unordered_map<const ir::Scalar::Node*, std::string> names_;
  std::string constants_;
};

}  // namespace

std::string_view element_type(DType dtype) {
  static constexpr std::string_view kNames[ir::kDTypeCount] = {"bool", "i8",  "i16",  "i32", "i64", "u8",  "u16", "u32",
                                                               "u64",  "f16", "bf16", "f32", "f64", "c64", "c128"};
  return kNames[static_cast<std::size_t>(dtype)];
}

DType widened(DType dtype) { return is_half(dtype) ? DType::F32 : dtype; }

std::string literal(const ir::Tensor& tensor, std::int64_t index) {
  const DType dtype = tensor.dtype();
  std::uint64_t bits = 0;
  std::memcpy(&bits, tensor.data() + index * size_of(dtype), size_of(dtype));
  if (dtype == DType::Bool) return bits != 0 ? "true" : "false";
  if (is_half(dtype)) return format("{}{{{:#x}}}", element_type(dtype), bits);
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

std::string expression(const ir::Scalar& scalar, std::span<const std::string> operands) {
  return ScalarWriter(operands).write(scalar);
}

std::string fold_object(ir::Opcode combiner, DType dtype) {
  if (combiner == ir::Opcode::Add) return "Add{}";
  const DType wide = widened(dtype);
  const std::string operands[] = {"a", "b"};
  return format("[]({0} a, {0} b) -> {0} {{ return {1}; }}", element_type(wide),
                expression(ir::expand(combiner, wide, wide), operands));
}

}  // namespace msc::cuda
