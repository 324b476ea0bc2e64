#include "middle/ops/draw.h"

#include <algorithm>

#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

Extents shape_of_values(const random::Method& method, Operands operands) {
  const random::Distribution& distribution = *method.distribution;
  const std::size_t first_extent = 1 + distribution.parameter_count;
  if (operands.size() < first_extent || operands.size() > first_extent + kMaxRank)
    fail("TypeError", "a draw from '{}' cannot take {} operands", distribution.name, operands.size());
  const std::int64_t length = random::state_length(method.generator);
  if (operands[0].dtype != DType::U64 || !std::ranges::equal(operands[0].shape, Shape(&length, 1)))
    fail("TypeError", "the state of this generator must be uint64[{}]", length);
  for (const Operand& extent : operands.subspan(first_extent))
    if (extent.dtype != DType::I64 || !extent.shape.empty()) fail("TypeError", "an extent must be an int64 scalar");

  const Extents shape = shape_from(operands.subspan(first_extent));
  for (std::size_t i = 1; i < first_extent; ++i) {
    if (operands[i].dtype != distribution.parameter_dtype)
      fail("TypeError", "the parameters of '{}' must be {}", distribution.name, name_of(distribution.parameter_dtype));
    Extents both = shape;
    const Shape own = operands[i].shape;
    if (i == 1 && distribution.takes_table ? own.size() != 1 : !own.empty() && !unify(both, own))
      fail("ValueError", "a parameter of '{}' does not fit the size of the draw", distribution.name);
  }
  return shape;
}

}  // namespace

Attributes draw_attributes(const random::Method& method) {
  return {.ints = {static_cast<std::int64_t>(method.generator), method.is_legacy ? 1 : 0},
          .name = std::string(method.distribution->name)};
}

random::Method method_of(const Attributes& draw) {
  const random::Distribution* distribution = random::distribution_named(draw.name);
  if (!distribution) fail("ValueError", "there is no distribution '{}'", draw.name);
  const std::vector<std::int64_t>& ints = draw.ints;
  if (ints.size() != 2 || ints[0] < 0 || ints[0] >= static_cast<std::int64_t>(random::Generator::Count))
    fail("ValueError", "a draw needs the number of its generator, and whether it is a legacy one");
  return {distribution, static_cast<random::Generator>(ints[0]), ints[1] != 0};
}

std::array<const Type*, 2> infer_draw(const Function& function, std::span<const ValueId> operands,
                                      const Attributes& attributes) {
  const random::Method method = method_of(attributes);
  std::vector<Operand> described;
  for (const ValueId operand : operands) described.push_back(describe(Opcode::Draw, function[operand]));
  const Extents shape = shape_of_values(method, described);
  return {function.type_of(operands[0]), Type::tensor(method.distribution->dtype, shape)};
}

std::array<Tensor, 2> evaluate_draw(std::span<Tensor> operands, const Attributes& attributes) {
  const random::Method method = method_of(attributes);
  std::array<Operand, 1 + random::Request::kMostParameters + kMaxRank> described;
  const std::size_t count = std::min(operands.size(), described.size());
  for (std::size_t i = 0; i < count; ++i) described[i] = describe(operands[i]);
  const Extents shape = shape_of_values(method, std::span(described).first(count));
  Tensor values = Tensor::uninitialized(method.distribution->dtype, shape);
  method.fill(operands[0].mutable_data<std::uint64_t>(),
              request_for(operands.subspan(1, method.distribution->parameter_count), values));
  return {std::move(operands[0]), std::move(values)};
}

random::Request request_for(std::span<const Tensor> parameters, Tensor& values) {
  random::Request request{values.mutable_data(), values.count(), values.rank() == 0 ? 1 : values.shape().back()};
  for (std::size_t i = 0; i < parameters.size(); ++i)
    request.parameters[i] = {parameters[i].data(), parameters[i].count()};
  return request;
}

// The state's extent is static, so only the values' are asked for.
ExtentFormula extent_of_draw(const Function& function, const Op& op, std::size_t axis) {
  return {{{op.operands[op.operands.size() - function.type_of(op.results[1])->rank() + axis]}}};
}

}  // namespace msc::ir
