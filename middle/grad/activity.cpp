#include "middle/grad/activity.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/grad/grad.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"

namespace msc::grad {

using namespace ir;
using renormalize::Dataflow;

namespace {

bool is_division_cast(const Function& function, const Op& op) {
  return op.attributes.purpose == Purpose::Division && is_integer(function.type_of(op.operands[0])->dtype);
}

// Visits the pairs of values between which the operation passes a tangent, a callee's aside.
void for_each_flow(const Function& function, const Op& op, FunctionRef<void(ValueId, ValueId)> visit) {
  if (primitive(op.code).is_tensor_primitive()) {
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      if (passes_tangent(function, op, i)) visit(op.operands[i], op.results[0]);
  } else if (op.code == Opcode::If || op.code == Opcode::Loop) {
    renormalize::for_each_copy(function, op, visit);
  } else if (op.code == Opcode::Draw) {
    // A count has a derivative of 0. Other values would have one that the sampler cannot give, which is refused.
    for (const ValueId operand : op.operands)
      if (is_float(function.type_of(operand)->dtype) && is_float(function.type_of(op.results[1])->dtype))
        visit(operand, op.results[1]);
  } else if (op.code != Opcode::Call) {
    for (const ValueId operand : op.operands)
      for (const ValueId result : op.results) visit(operand, result);
    if (op.code != Opcode::Custom) return;
    // The tangents of the values that it captures reach its results through what its forward region yields.
    for (std::size_t i = 0; i < op.results.size(); ++i) visit(op.regions[0].yields[i], op.results[i]);
  }
}

// Connects the values of the functions whose dtypes pass the test.
void connect_flows(Dataflow& graph, const Module& module, std::span<const Function* const> functions,
                   bool (*carries)(DType)) {
  const auto connect = [&](const Function& f, ValueId from, const Function& g, ValueId to) {
    if (is_literal(f, from) || !carries(element_dtype(f.type_of(from))) || !carries(element_dtype(g.type_of(to))))
      return;
    graph.connect(graph.node(f, from), graph.node(g, to));
    if (!f.type_of(from)->is_tensor() && f.type_of(from)->kind == g.type_of(to)->kind)
      graph.connect(graph.node(g, to), graph.node(f, from));
  };
  for (const Function* function : functions) graph.include(*function);
  for (const Function* function : functions) {
    const Function& f = *function;
    walk(f, f.body, [&](OpId, const Op& op) {
      for_each_flow(f, op, [&](ValueId from, ValueId to) { connect(f, from, f, to); });
      if (op.code != Opcode::Call) return;
      const Function& callee = *module.find(op.attributes.name);
      for (std::size_t i = 0; i < op.operands.size(); ++i) connect(f, op.operands[i], callee, callee.body.arguments[i]);
      for (std::size_t i = 0; i < op.results.size(); ++i) connect(callee, callee.body.yields[i], f, op.results[i]);
    });
  }
}

const Type* as_float32(const Type* type) {
  return type->is_tensor() ? Type::tensor(DType::F32, type->shape) : Type::stack(as_float32(type->element));
}

}  // namespace

DType element_dtype(const Type* type) { return type->is_tensor() ? type->dtype : element_dtype(type->element); }

void refuse_draw(const Op& op) {
  throw OpError{"NotImplementedError",
                "a random draw has no derivative by a parameter of its shape, only by its location and scale. If the "
                "parameter is meant as a constant, pass it through stop_gradient",
                op.location};
}

void refuse_host_call(const Op& op) {
  throw OpError{"NotImplementedError", "the result of a call that runs on the host has no derivative", op.location};
}

ActivitySeeds ActivitySeeds::of(const Gradient& request, const Function& callee) {
  ActivitySeeds seeds{std::vector<Directions>(callee.body.arguments.size()), std::vector<bool>(request.outputs, true)};
  seeds.outputs.resize(callee.body.yields.size());
  for (const std::size_t input : request.inputs) seeds.parameters[input] = 1;
  return seeds;
}

ActivitySeeds ActivitySeeds::of(const Derivatives& request, const Function& callee) {
  ActivitySeeds seeds{std::vector<Directions>(request.inputs.size()), std::vector<bool>(callee.body.yields.size())};
  for (std::size_t d = 0; d < request.directions.size(); ++d)
    for (std::size_t i = 0; i < request.inputs.size(); ++i)
      if (request.directions[d][i]) seeds.parameters[i] |= Directions{1} << d;
  for (const Derivatives::Result& result : request.results)
    if (result.order != 0) seeds.outputs[result.output] = true;
  return seeds;
}

ActivitySeeds ActivitySeeds::of(const Op& transformation, const Function& callee) {
  if (transformation.code == Opcode::Grad) return of(Gradient::of(transformation), callee);
  if (transformation.code == Opcode::Jvp) return of(Derivatives::of(transformation), callee);
  return of(Gradient{}, callee);
}

Activity::Activity(const Module& module, const Function& root, const ActivitySeeds& seeds) : functions_{&root} {
  for (std::size_t i = 0; i < functions_.size(); ++i) {
    walk(*functions_[i], functions_[i]->body, [&](OpId, const Op& op) {
      const Function* callee = op.code == Opcode::Call ? module.find(op.attributes.name) : nullptr;
      if (callee && std::ranges::count(functions_, callee) == 0) functions_.push_back(callee);
    });
  }
  connect_flows(graph_, module, functions_, [](DType dtype) { return dtype != DType::Bool; });
  varied_ = useful_ = graph_.unmarked();
  for (std::size_t i = 0; i < seeds.parameters.size(); ++i)
    if (root.type_of(root.body.arguments[i])->dtype != DType::Bool)
      varied_[graph_.node(root, root.body.arguments[i])] = seeds.parameters[i];
  for (std::size_t i = 0; i < seeds.outputs.size(); ++i)
    if (seeds.outputs[i]) useful_[graph_.node(root, root.body.yields[i])] = 1;
  graph_.spread_forward(varied_);
  graph_.spread_backward(useful_);
  find_divided_integers(module);
}

void Activity::find_divided_integers(const Module& module) {
  for (const Function* function : functions_) {
    walk(*function, function->body, [&](OpId, const Op& op) {
      if (!is_division_cast(*function, op) || !is_active(*function, op)) return;
      divided_.resize(varied_.size());
      divided_[graph_.node(*function, op.operands[0])] = 1;
    });
  }
  if (divided_.empty()) return;
  Dataflow integers;
  connect_flows(integers, module, functions_, [](DType dtype) { return is_integer(dtype); });
  integers.spread_backward(divided_);
}

Directions Activity::varies_along(const Function& function, ValueId value) const {
  return varied_[graph_.node(function, value)];
}

bool Activity::is_active(const Function& function, ValueId value) const {
  const Dataflow::Node node = graph_.node(function, value);
  return varied_[node] != 0 && useful_[node] != 0;
}

bool Activity::is_active(const Function& function, const Op& op) const {
  return std::ranges::any_of(op.results, [&](ValueId result) { return is_active(function, result); });
}

const Type* Activity::cotangent_type(const Function& function, ValueId value) const {
  const bool divided = !divided_.empty() && divided_[graph_.node(function, value)] != 0;
  return divided ? as_float32(function.type_of(value)) : function.type_of(value);
}

DType gradient_dtype(const Function& function, const Region& region, std::size_t argument) {
  const ValueId input = region.arguments[argument];
  const DType own = function.type_of(input)->dtype;
  if (!is_integer(own)) return own;
  Dataflow graph;
  graph.include(function);
  Dataflow::Marks divided = graph.unmarked();
  const auto connect = [&](ValueId from, ValueId to) {
    if (is_integer(element_dtype(function.type_of(from))) && is_integer(element_dtype(function.type_of(to))))
      graph.connect(graph.node(function, from), graph.node(function, to));
  };
  walk(function, region, [&](OpId, const Op& op) {
    if (is_division_cast(function, op)) divided[graph.node(function, op.operands[0])] = 1;
    for_each_flow(function, op, connect);
    if (!is_transformation(op)) return;
    const Values& inner = op.regions[0].arguments;
    for (std::size_t i = 0; i < inner.size(); ++i) connect(op.operands[op.code == Opcode::Map ? i + 1 : i], inner[i]);
  });
  graph.spread_backward(divided);
  return divided[graph.node(function, input)] != 0 ? DType::F32 : own;
}

}  // namespace msc::grad
