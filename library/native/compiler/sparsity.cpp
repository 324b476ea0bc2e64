// `_msc.plan_sparse`: the pattern of a derivative, and the passes that compute it. A plan that serves all values of the
// function's inputs is a constant of the specialization. Otherwise the compiled code asks the host for it in each call.
#include <unordered_set>

#include "library/native/compiler/natives.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/sparsity/planner.h"

namespace msc::compiler {
namespace {

using sparsity::Plan, sparsity::Planner;

// Whether an open transformation, or one to come, may differentiate by the value.
bool may_vary(const Trace& trace, ValueId value) {
  const ir::Function& function = trace.function;
  std::unordered_set<ValueId> seen{value};
  for (ir::Values pending{value}; !pending.empty();) {
    const ValueId next = pending.back();
    pending.pop_back();
    if (function[next].kind == ir::ValueInfo::Kind::Argument && trace.transform &&
        std::ranges::count(function.body.arguments, next) == 0)
      return true;
    const ir::Op* const op = ir::producer(function, next);
    if (!op || ir::primitive(op->code).is(ir::kNoTangent)) continue;
    if (op->code == Opcode::Retie) return true;
    for (const ir::Values& inputs : {op->operands, ir::captured_values(function, *op)})
      std::ranges::copy_if(inputs, std::back_inserter(pending),
                           [&](ValueId input) { return seen.insert(input).second; });
  }
  return false;
}

// What fn does with a tensor like `point`. A specialization forgets that it called it.
ir::Region region_of(const Value& fn, Array& point) {
  TransformScope scope(TransformScope::Kind::Tangent);
  const Value output = scope.run([&] { return py::call(fn, {make_like(point, scope.add_argument(point.read()))}); });
  ir::Region region = py::staging ? scope.discard(values_in(output)) : scope.close(values_in(output), {});
  region.yields.resize(1);
  return region;
}

// (planner, rows, point, capture...)
std::vector<ir::Tensor> plan_at_run_time(std::span<const ir::Tensor> operands) {
  return Planner::restored(operands[0]).plan_for(operands.subspan(2), operands[1].int_at(0));
}

ir::Values append_planning(Trace& trace, const Planner& planner, ValueId rows, const ir::Values& arguments) {
  static const auto& target = *new HostFunction(plan_at_run_time);
  ir::Builder& builder = trace.builder;
  ir::Values operands{builder.constant(planner.saved()), rows};
  for (const ValueId argument : arguments) operands.push_back(builder.apply(Opcode::StopGradient, {argument}));
  std::vector<const ir::Type*> types;
  for (int part = 0; part < sparsity::kPlanParts; ++part)
    types.push_back(ir::Type::tensor(dtype_of(static_cast<sparsity::PlanPart>(part)), ir::Extents{ir::kSymbolic}));
  trace.locate();
  const ir::Values plan =
      trace.function[builder.append(Opcode::HostCall, operands, types, {.ints = {target.id}, .name = "plan_sparse"})]
          .results;
  for (const sparsity::PlanPart part : {sparsity::kRows, sparsity::kPlaces})
    builder.assume_dim(plan[part], 0, builder.dim(plan[sparsity::kColumns], 0));
  return plan;
}

std::vector<DataRef> plan_of(const Value& fn, Array& point, const Value& rows, sparsity::Request request) {
  const EnsureTrace ensured;
  Trace& trace = *Trace::current();
  const ir::Region region = region_of(fn, point);
  std::vector<OutlinedFunction> none;
  ir::Module module{
      lift_functions(trace.function, region, py::staging ? Specializer::current().functions : none, trace.callees)};
  const ir::Values captures = ir::free_values(trace.function, region);
  module.functions.push_front(function_of(trace.function, region, captures));

  // A recording keeps the values that it met as constants, the point among them.
  request.differentiated = py::staging ? 0 : sparsity::kConstants;
  ir::Values arguments{trace.value_of(*point.read())};
  for (const ValueId capture : captures) {
    if (capture == arguments[0] || may_vary(trace, capture))
      request.differentiated |= sparsity::source_of(arguments.size() - 1);
    arguments.push_back(capture);
  }
  Planner planner(std::move(module), request);
  std::optional<Plan> plan;
  if (trace.is_recorded()) {
    std::vector<ir::Tensor> tensors;
    for (const ValueId argument : arguments) tensors.push_back(trace.tensor_of(argument));
    plan = planner.plan_for(tensors, py::to_int(rows));
  } else if (!rows.is_symbolic()) {
    plan = planner.plan_for_any(py::to_int(rows));
  }
  std::vector<DataRef> parts;
  if (plan) {
    for (ir::Tensor& part : *plan) parts.push_back(tracing::data_of(std::move(part)));
  } else {
    for (const ValueId part : append_planning(trace, planner, trace.value_of(*tracing::from_index(rows)), arguments))
      parts.push_back(trace.data_of(part, /*is_inactive=*/true));
  }
  return parts;
}

Value plan_sparse(const Value& fn, const Value& point, const Value& rows, const Value& order, const Value& passes) {
  if (py::to_int(order) == 2 && !py::staging) return Value::none();  // Host code could not take the call back.
  const sparsity::Request request{static_cast<int>(py::to_int(order)),
                                  static_cast<sparsity::Passes>(py::to_int(passes))};
  std::vector<Value> parts;
  try {
    for (DataRef& part : plan_of(fn, array_argument(point, "plan_sparse"), rows, request))
      parts.push_back(arrays::make_array(arrays::Family::NumPy, std::move(part)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
  return py::make_tuple(std::move(parts));
}

Value share_data(const Value& a, const Value& b) {
  return Value::boolean(array_argument(a, "share_data").read() == array_argument(b, "share_data").read());
}

}  // namespace

void define_sparsity(py::Module& module) {
  define(module, "plan_sparse", plan_sparse);
  define(module, "share_data", share_data);
}

}  // namespace msc::compiler
