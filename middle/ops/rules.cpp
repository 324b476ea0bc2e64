// The jvp and batch rules that follow from a primitive's traits.
#include "middle/ops/rules.h"

#include "middle/ops/rows.h"
#include "support/bug.h"

namespace msc::ir {
namespace {

// Whether an operand holds data, rather than positions or extents.
bool holds_data(const Primitive& row, std::size_t operand) {
  if (row.is(kIndexed) && operand == 1) return false;
  return operand < row.signature.tensors || row.signature.rest == Signature::Rest::Tensors;
}

Term jvp_in_float32(const JvpContext& c) {
  Values operands;
  std::vector<Term> tangents;
  for (std::size_t i = 0; i < c.operands.size(); ++i) {
    operands.push_back(cast(c.x(i), DType::F32).value());
    tangents.push_back(cast(c.dx(i), DType::F32));
  }
  const Term y(c.builder, c.builder.apply(c.code, operands, c.attributes));
  return cast(primitive(c.code).jvp({c.builder, c.code, c.attributes, operands, tangents, y}), c.y.dtype());
}

}  // namespace

bool passes_tangent(const Function& function, const Op& op, std::size_t operand) {
  const Primitive& row = primitive(op.code);
  if (row.is(kNoTangent) || !holds_data(row, operand)) return false;
  if (op.code == Opcode::Retie && operand == 0) return false;
  return function.type_of(op.operands[operand])->dtype != DType::Bool &&
         function.type_of(op.results[0])->dtype != DType::Bool;
}

Term apply_jvp(const JvpContext& c) {
  const Primitive& row = primitive(c.code);
  if (row.is(kFloat32Slope) && is_half(c.y.dtype())) return jvp_in_float32(c);
  if (row.jvp) return row.jvp(c);
  if (!row.is(kLinear)) bug(std::string(row.name) + " has no jvp rule");
  Values operands(c.operands.begin(), c.operands.end());
  for (std::size_t i = 0; i < operands.size(); ++i)
    if (holds_data(row, i) && c.x(i).dtype() != DType::Bool) operands[i] = c.dense_dx(i).value();
  return {c.builder, c.builder.apply(c.code, operands, c.attributes)};
}

Term repeat_over_lanes(Term x, ValueId lanes) {
  Values extents = x.extents();
  extents.insert(extents.begin(), x.builder().index(1));
  if (x.rank() > 0) x = emit(Opcode::Reshape, {x}, extents);
  extents[0] = lanes;
  return emit(Opcode::Broadcast, {x}, extents);
}

Term BatchContext::per_lane(std::size_t i) const { return batched[i] ? x(i) : repeat_over_lanes(x(i), lanes); }

Term batch_every_operand(const BatchContext& c) {
  Attributes attributes = c.attributes;
  if (primitive(c.code).works_along_axes())
    for (std::int64_t& axis : attributes.ints) ++axis;
  Values operands;
  for (std::size_t i = 0; i < c.operands.size(); ++i) operands.push_back(c.per_lane(i).value());
  return {c.builder, c.builder.apply(c.code, operands, attributes)};
}

Term apply_batch(const BatchContext& c) {
  const Primitive& row = primitive(c.code);
  if (row.batch) return row.batch(c);
  return row.is(kElementwise) || row.works_along_axes() ? batch_every_operand(c) : Term();
}

}  // namespace msc::ir
