#include "middle/ops/scalar_code.h"

#include <algorithm>
#include <cmath>

namespace msc::ir {
namespace {

ScalarContext context_for(const Primitive& row, DType from, DType to) {
  std::vector<Scalar> operands;
  for (std::size_t i = 0; i < row.signature.tensors; ++i) {
    const bool is_condition = row.code == Opcode::Select && i == 0;
    operands.emplace_back(Scalar::Node{Basic::Operand, is_condition ? DType::Bool : from, {}, i});
  }
  const auto widened = [](const Scalar& x) { return is_half(x->dtype) ? convert(x, DType::F32) : x; };
  return {row.code, to, operands, widened(operands.front()), widened(operands.back())};
}

}  // namespace

Scalar Scalar::like(double number) const {
  const DType dtype = node_->dtype;
  const Tensor constant =
      is_float(dtype) ? Tensor::of_float(dtype, number) : Tensor::of_int(dtype, static_cast<std::int64_t>(number));
  return Scalar({.basic = Basic::Constant, .dtype = dtype, .constant = constant});
}

Scalar basic(Basic operation, std::vector<Scalar> operands) {
  using enum Basic;
  constexpr Basic kTests[] = {Eq, Ne, Lt, Le, AddFits, SubFits, MulFits};
  const DType dtype = std::ranges::count(kTests, operation) > 0 ? DType::Bool : operands.back()->dtype;
  return Scalar({operation, dtype, std::move(operands)});
}

Scalar libm_call(std::string_view libm, std::vector<Scalar> operands) {
  const DType dtype = operands[0]->dtype;
  return Scalar({.basic = Basic::Call, .dtype = dtype, .operands = std::move(operands), .callee = libm});
}

Scalar convert(const Scalar& x, DType to) { return x->dtype == to ? x : Scalar({Basic::Convert, to, {x}}); }

bool can_expand(Opcode code, DType dtype) {
  const Primitive& row = primitive(code);
  return row.expand || (!row.libm.empty() && is_float(dtype));
}

Scalar expand(Opcode code, DType from, DType to) {
  const Primitive& row = primitive(code);
  const ScalarContext c = context_for(row, from, to);
  if (row.expand) return convert(row.expand(c), to);
  return convert(c.operands.size() == 1 ? libm_call(row.libm, {c.a}) : libm_call(row.libm, {c.a, c.b}), to);
}

std::optional<Scalar> precondition(Opcode code, DType dtype) {
  const Primitive& row = primitive(code);
  if (!row.precondition || !is_integer(dtype)) return std::nullopt;
  return row.precondition(context_for(row, dtype, DType::Bool));
}

Tensor identity_of(Opcode combiner, DType dtype) {
  if (combiner == Opcode::Add || combiner == Opcode::Mul) return Tensor::of_int(dtype, combiner == Opcode::Add ? 0 : 1);
  const bool is_highest = combiner == Opcode::Min;
  if (is_float(dtype)) return Tensor::of_float(dtype, is_highest ? HUGE_VAL : -HUGE_VAL);
  if (!is_signed(dtype)) return Tensor::of_int(dtype, is_highest ? -1 : 0);
  const std::int64_t highest = INT64_MAX >> (64 - 8 * size_of(dtype));
  return Tensor::of_int(dtype, is_highest ? highest : ~highest);
}

}  // namespace msc::ir
