#include "middle/renormalize/tags.h"

#include <array>
#include <numeric>

#include "middle/ir/walk.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// A scalar that is one of two constants, as a condition is false or true.
struct TwoValued {
  ValueId condition;
  std::array<std::int64_t, 2> values;
};

std::optional<TwoValued> two_valued(const Function& function, ValueId value) {
  const Op* op = producer(function, value);
  if (!op || function.type_of(value)->rank() > 0) return std::nullopt;
  const bool of_condition = !op->operands.empty() && function.type_of(op->operands[0]) == Type::scalar(DType::Bool);
  if (op->code == Opcode::Not && of_condition) return TwoValued{op->operands[0], {1, 0}};
  if (op->code == Opcode::Cast && of_condition && is_integer(op->attributes.dtype))
    return TwoValued{op->operands[0], {0, 1}};
  if (op->code != Opcode::Select) return std::nullopt;
  const auto then = known_tag(function, op->operands[1]);
  const auto otherwise = known_tag(function, op->operands[2]);
  if (!then || !otherwise) return std::nullopt;
  return TwoValued{op->operands[0], {*otherwise, *then}};
}

ValueId as_condition(Builder& builder, ValueId condition, bool if_false, bool if_true) {
  if (if_false == if_true) return builder.boolean(if_true);
  return if_true ? condition : builder.apply(Opcode::Not, {condition});
}

}  // namespace

std::optional<std::int64_t> known_tag(const Function& function, ValueId value) {
  const ValueInfo& info = function[value];
  if (info.kind != ValueInfo::Kind::Constant || info.type->rank() > 0) return std::nullopt;
  const DType dtype = info.type->dtype;
  if (dtype != DType::Bool && (!is_integer(dtype) || is_unsigned(dtype))) return std::nullopt;
  return info.constant.int_at(0);
}

std::optional<ValueId> thread_tag(Builder& builder, Opcode code, std::span<const ValueId> operands) {
  const Function& function = builder.function();
  if (code == Opcode::Select && builder.type_of(operands[1]) == Type::scalar(DType::Bool)) {
    const auto then = known_tag(function, operands[1]);
    const auto otherwise = known_tag(function, operands[2]);
    if (then && otherwise) return as_condition(builder, operands[0], *otherwise != 0, *then != 0);
  }
  if (code != Opcode::Eq && code != Opcode::Ne) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const auto constant = known_tag(function, operands[side]);
    const auto tag = constant ? two_valued(function, operands[1 - side]) : std::nullopt;
    if (!tag) continue;
    const auto holds = [&](std::int64_t value) { return (value == *constant) == (code == Opcode::Eq); };
    return as_condition(builder, tag->condition, holds(tag->values[0]), holds(tag->values[1]));
  }
  return std::nullopt;
}

Branch simplest_branch(Builder& builder, ValueId tag, std::size_t arm_count) {
  const auto is_arm = [&](std::int64_t k) { return k >= 0 && static_cast<std::size_t>(k) < arm_count; };
  if (const auto known = known_tag(builder.function(), tag); known && is_arm(*known))
    return {tag, {static_cast<std::size_t>(*known)}};

  Branch branch{tag, std::vector<std::size_t>(arm_count)};
  std::iota(branch.arms.begin(), branch.arms.end(), 0);
  const auto inner = two_valued(builder.function(), tag);
  if (!inner || !is_arm(inner->values[0]) || !is_arm(inner->values[1])) return branch;
  branch = simplest_branch(builder, inner->condition, 2);
  for (std::size_t& arm : branch.arms) arm = static_cast<std::size_t>(inner->values[arm]);
  return branch;
}

}  // namespace msc::renormalize
