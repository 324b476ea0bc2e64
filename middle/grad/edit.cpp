#include "middle/grad/edit.h"

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/renormalize/conform.h"
#include "support/bug.h"

namespace msc::grad {

using namespace ir;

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

OpId new_op(Function& function, Opcode code, Values operands, const Types& results, Attributes attributes,
            const Location* location) {
  const auto id = static_cast<OpId>(function.ops.size());
  function.ops.push_back({code, std::move(operands), {}, std::move(attributes), {}, location});
  for (const Type* type : results) add_result(function, id, type);
  return id;
}

ValueId add_result(Function& function, OpId op, const Type* type) {
  return function[op].results.emplace_back(
      new_value(function, {.kind = ValueInfo::Kind::Result, .type = type, .op = op}));
}

Op& test_in(Function& function, const Op& loop) { return function[loop.regions[0].ops[test_position(function, loop)]]; }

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

std::vector<OpId> find_ops(const Function& function, FunctionRef<bool(const Op&)> matches) {
  std::vector<OpId> found;
  walk(function, function.body, [&](OpId id, const Op& op) {
    if (matches(op)) found.push_back(id);
  });
  return found;
}

Function& add_function(Module& module, std::string_view like, Function function) {
  const std::string stem(like.substr(0, like.find('\'')));
  std::size_t number = module.functions.size();
  do function.name = stem + '\'' + std::to_string(number++);
  while (module.find(function.name));
  return module.functions.emplace_back(std::move(function));
}

Function& callee_in(Module& module, const Op& op) {
  const auto found = std::ranges::find(module.functions, op.attributes.name, &Function::name);
  if (found == module.functions.end()) bug("there is no function " + op.attributes.name);
  return *found;
}

void turn_into_call(Op& op, const Function& callee) {
  op.code = Opcode::Call;
  op.attributes = {.name = callee.name};
}

Values add_parameters(Builder& builder, const Types& types) {
  Values parameters;
  for (const Type* type : types) parameters.push_back(builder.add_parameter(type));
  return parameters;
}

Values add_arguments(Builder& builder, const Types& types) {
  Values arguments;
  for (const Type* type : types) arguments.push_back(builder.add_argument(type));
  return arguments;
}

void finish_as(Builder& builder, Values values, Types types) {
  builder.finish(renormalize::conform(builder, std::move(values), types));
  builder.function().result_types = std::move(types);
}

Values results_of(Builder& builder, Opcode code, Values operands, const Types& types, Attributes attributes,
                  std::vector<Region> regions) {
  const OpId op = builder.append(code, std::move(operands), types, std::move(attributes), std::move(regions));
  return builder.function()[op].results;
}

std::vector<Region> only(Region region) {
  std::vector<Region> regions;
  regions.push_back(std::move(region));
  return regions;
}

ValueId dense(Builder& builder, Term term, ValueId like) {
  if (term) return term.value();
  const Type* type = builder.type_of(like);
  if (!type->is_tensor() || builder.function()[like].kind == ValueInfo::Kind::Undef) return builder.undef(type);
  return Term(builder, like).like(0).value();
}

}  // namespace msc::grad
