#include "middle/ir/edit.h"

#include "middle/ir/walk.h"

namespace msc::ir {
namespace {

ValueId new_value(Function& function, ValueInfo info) {
  function.values.push_back(std::move(info));
  return static_cast<ValueId>(function.values.size() - 1);
}

}  // namespace

ValueId new_argument(Function& function, const Type* type) {
  return new_value(function, {.kind = ValueInfo::Kind::Argument, .type = type});
}

ValueId new_undef(Function& function, const Type* type) {
  return new_value(function, {.kind = ValueInfo::Kind::Undef, .type = type});
}

ValueId new_constant(Function& function, const Tensor& constant) {
  return new_value(function, {.kind = ValueInfo::Kind::Constant, .type = constant.type(), .constant = constant});
}

ValueId new_index(Function& function, std::int64_t value) {
  return new_constant(function, Tensor::of_int(DType::I64, value));
}

OpId new_op(Function& function, Opcode code, Values operands, const std::vector<const Type*>& results,
            Attributes attributes, const Location* location) {
  const auto id = static_cast<OpId>(function.ops.size());
  function.ops.push_back({code, std::move(operands), {}, std::move(attributes), {}, location});
  for (const Type* type : results) add_result(function, id, type);
  return id;
}

ValueId add_result(Function& function, OpId op, const Type* type) {
  return function[op].results.emplace_back(
      new_value(function, {.kind = ValueInfo::Kind::Result, .type = type, .op = op}));
}

bool is_literal(const Function& function, ValueId value) {
  return function[value].kind == ValueInfo::Kind::Constant || function[value].kind == ValueInfo::Kind::Undef;
}

void for_each_use(Function& function, Op& op, FunctionRef<void(ValueId&)> visit) {
  for (ValueId& operand : op.operands) visit(operand);
  for (Region& region : op.regions) for_each_use(function, region, visit);
}

void for_each_use(Function& function, Region& region, FunctionRef<void(ValueId&)> visit) {
  for (const OpId id : region.ops) for_each_use(function, function[id], visit);
  for (ValueId& yield : region.yields) visit(yield);
}

bool insert_before_each(Function& function, Region& region, FunctionRef<void(Op&, std::vector<OpId>&)> visit) {
  bool inserted = false;
  std::vector<OpId> ops;
  ops.reserve(region.ops.size());
  for (const OpId id : region.ops) {
    Op& op = function[id];
    if (op.code != Opcode::Kernel)
      for (Region& inner : op.regions) inserted |= insert_before_each(function, inner, visit);
    visit(op, ops);
    ops.push_back(id);
  }
  region.ops.swap(ops);
  return inserted || region.ops.size() != ops.size();
}

void substitute(Function& function, Region& region, const Substitution& replacements) {
  for_each_use(function, region, [&](ValueId& value) {
    if (const auto found = replacements.find(value); found != replacements.end()) value = found->second;
  });
}

std::vector<OpId> find_ops(const Function& function, FunctionRef<bool(const Op&)> matches) {
  std::vector<OpId> found;
  walk(function, function.body, [&](OpId id, const Op& op) {
    if (matches(op)) found.push_back(id);
  });
  return found;
}

}  // namespace msc::ir
