#include "middle/specialize/transform/transforms.h"

#include <ranges>

#include "middle/grad/grad.h"
#include "middle/ir/walk.h"
#include "middle/specialize/transform/seeds.h"
#include "middle/specialize/transform/trees.h"

namespace msc::specialize {
namespace {

const Value& item(const Value& tuple, std::size_t index) { return tuple.as<py::Tuple>()->items().at(index); }

// The positions of those of a recorded region's last arguments that reach its first yields, in order of first use.
std::vector<std::size_t> reaching_arguments(const ir::Region& region, std::size_t arguments, std::size_t yields) {
  const ir::Function& function = Trace::current()->function;
  std::vector<ValueId> uses(region.yields.rend() - static_cast<std::ptrdiff_t>(yields), region.yields.rend());
  std::unordered_set<ValueId> needed(uses.begin(), uses.end());
  for (const ir::OpId id : region.ops | std::views::reverse) {
    const ir::Op& op = function[id];
    if (std::ranges::none_of(op.results, [&](ValueId result) { return needed.contains(result); })) continue;
    for (const ir::Values& inputs : {op.operands, ir::captured_values(function, op)}) {
      needed.insert(inputs.begin(), inputs.end());
      extend(uses, inputs);
    }
  }
  const std::span candidates = std::span(region.arguments).last(arguments);
  std::vector<std::size_t> positions;
  for (const ValueId use : uses | std::views::reverse) {
    const std::size_t position = std::ranges::find(candidates, use) - candidates.begin();
    if (position < arguments && needed.erase(use) > 0) positions.push_back(position);
  }
  return positions;
}

std::vector<Value> add_inputs(TransformScope& scope, const Value& inputs) {
  std::vector<Value> arguments;
  for (const Ref<Array>& input : tensors_in(inputs)) arguments.push_back(scope.add_input(*input));
  return arguments;
}

}  // namespace

void assume_same_shapes(std::span<const ValueId> values, std::span<const ValueId> models) {
  ir::Builder& builder = Trace::current()->builder;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::vector<std::int64_t>& shape = builder.type_of(values[i])->shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
      if (shape[axis] == ir::kSymbolic) builder.assume_dim(values[i], axis, builder.dim(models[i], axis));
  }
}

Wrt::Wrt(const Value& inputs, const Value& weights) : inputs_(inputs), weights_(weights) {
  for (const Ref<Array>& weight : tensors_in(weights))
    if (std::ranges::find(distinct_weights_, weight) == distinct_weights_.end()) distinct_weights_.push_back(weight);
}

Value Wrt::call(TransformScope& scope, const Value& fn) const {
  const std::vector<Value> arguments = add_inputs(scope, inputs_);
  for (const Ref<Array>& weight : distinct_weights_) scope.add_weight(*weight);
  return call_with(fn, arguments);
}

std::pair<Value, Value> Wrt::split(std::span<const ValueId> gradients) const {
  const std::span by_weight = gradients.last(distinct_weights_.size());
  return {with_values(inputs_, gradients), map_tensors(weights_, [&](Array& weight) {
            const std::size_t position = std::ranges::find(distinct_weights_, Ref(&weight)) - distinct_weights_.begin();
            return make_like(weight, Trace::current()->data_of(by_weight[position]));
          })};
}

ir::Values append_grad(ir::Values operands, ir::Region region, std::size_t outputs, std::vector<const ir::Type*> aux) {
  const ir::Function& function = Trace::current()->function;
  for (std::size_t i = 0; i < operands.size(); ++i)
    aux.push_back(ir::Type::tensor(grad::gradient_dtype(function, region, i), function.type_of(operands[i])->shape));
  ir::Values results =
      append_transform(Opcode::Grad, operands, aux, {.ints = {static_cast<std::int64_t>(outputs)}}, std::move(region));
  assume_same_shapes(std::span(results).last(operands.size()), operands);
  return results;
}

ir::Values append_jvp(ir::Values operands, const ir::Values& tangents, ir::Region region, const ir::Values& outputs,
                      std::vector<const ir::Type*> aux) {
  extend(operands, tangents);
  extend(aux, ir::types_of(Trace::current()->function, outputs));
  return append_transform(Opcode::Jvp, std::move(operands), aux, {.ints = {std::ssize(outputs)}}, std::move(region));
}

Value gradient(const Value& fn, const Value& inputs, const Value& weights, const Value& sens, const Value& only_used) {
  const EnsureTrace ensured;
  const Wrt wrt(inputs, weights);
  TransformScope scope(TransformScope::Kind::Gradient);
  const Value ran = scope.run([&] {
    const Value returned = wrt.call(scope, fn);
    Seeded seeded = seed_outputs(py::get_item(returned, Value::integer(0)), sens);
    extend(seeded.outputs, seeded.seeds);
    return py::make_tuple({py::make_tuple(std::move(seeded.outputs)), py::get_item(returned, Value::integer(1))});
  });
  ir::Values yields = values_in(item(ran, 0));
  const std::size_t outputs = yields.size() / 2;
  ir::Region region = scope.close(std::move(yields), item(ran, 1));
  std::optional<std::vector<std::size_t>> used;
  if (py::is_true(only_used)) used = reaching_arguments(region, tensors_in(weights).size(), outputs);
  const ir::Values results = append_grad(scope.operands, std::move(region), outputs, scope.aux_pattern().types());
  std::span<const ValueId> rest = results;
  const Value aux = scope.replay(take(rest, scope.aux_pattern().leaves.size()));
  const auto [by_input, by_weight] = wrt.split(rest);
  if (!used) return py::make_tuple({aux, by_input, by_weight});
  std::vector<Value> by_used_weight;
  for (const std::size_t position : *used) by_used_weight.push_back(item(by_weight, position));
  return py::make_tuple({aux, by_input, py::make_tuple(std::move(by_used_weight))});
}

Value jvp(const Value& fn, const Value& arguments, const Value& directions) {
  const EnsureTrace ensured;
  const ir::Values tangents = values_in(directions);
  TransformScope scope(TransformScope::Kind::Tangent);
  const Value output = scope.run([&] { return call_with(fn, add_inputs(scope, arguments)); });
  const ir::Values outputs = values_in(item(output, 0));
  ir::Region region = scope.close(outputs, output);
  const ir::Values results =
      append_jvp(scope.operands, tangents, std::move(region), outputs, scope.aux_pattern().types());
  std::span<const ValueId> rest = results;
  const Value primal = scope.replay(take(rest, scope.aux_pattern().leaves.size()));
  assume_same_shapes(rest, values_in(item(primal, 0)));
  return py::make_tuple({item(primal, 0), item(primal, 1), with_values(item(primal, 0), rest)});
}

}  // namespace msc::specialize
