#include "middle/grad/emit.h"

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/renormalize/conform.h"
#include "support/bug.h"

namespace msc::grad {

using namespace ir;

Op& test_in(Function& function, const Op& loop) { return function[loop.regions[0].ops[test_position(function, loop)]]; }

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

Function& outline_region(Module& module, const Function& source, const Region& region, const Values& captured,
                         const Values& yields) {
  Function& function = add_function(module, source.name);
  Builder builder(function);
  Cloner cloner(source, builder);
  const Values arguments = add_parameters(builder, types_of(source, region.arguments));
  cloner.bind(captured, add_parameters(builder, types_of(source, captured)));
  cloner.splice(region, arguments);
  finish_as(builder, cloner(yields), types_of(source, yields));
  return function;
}

void turn_into_call(Op& op, const Function& callee) {
  op.code = Opcode::Call;
  op.attributes = {.name = callee.name};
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

void append_test(Builder& builder, ValueId go_on, const Values& results) {
  builder.append(Opcode::Test, joined({{go_on}, results}), {});
}

Values append_counted_loop(Builder& builder, ValueId count, const Values& initial,
                           FunctionRef<Values(ValueId, Values)> body) {
  const Types types = types_of(builder.function(), initial);
  builder.open();
  const ValueId i = builder.add_argument(Type::scalar(DType::I64));
  const Values carries = add_arguments(builder, types);
  append_test(builder, builder.apply(Opcode::Lt, {i, count}), carries);
  const Values next = body(i, carries);
  const Region trip = builder.close(joined({{builder.apply(Opcode::Add, {i, builder.index(1)})}, next}));
  return results_of(builder, Opcode::Loop, joined({{builder.index(0)}, initial}), types, {}, {trip});
}

Values joined(std::initializer_list<Values> lists) {
  Values values;
  for (const Values& list : lists) extend(values, list);
  return values;
}

ValueId element_count(Term x) {
  ValueId count = x.builder().index(1);
  for (const ValueId extent : x.extents()) count = x.builder().apply(Opcode::Mul, {count, extent});
  return count;
}

ValueId dense(Builder& builder, Term term, ValueId like) {
  if (term) return term.value();
  const Type* type = builder.type_of(like);
  if (!type->is_tensor() || builder.function()[like].kind == ValueInfo::Kind::Undef) return builder.undef(type);
  return Term(builder, like).like(0).value();
}

}  // namespace msc::grad
