#include "middle/grad/requests.h"

#include <algorithm>
#include <numeric>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/renormalize/renormalize.h"

namespace msc::grad {

using namespace ir;

// ints = {inputs, directions, whether each direction moves each input..., (output, order)...}
Derivatives Derivatives::of(const Op& op) {
  auto number = op.attributes.ints.begin();
  Derivatives request{.inputs = part(op.operands, 0, *number++)};
  request.directions.assign(*number++, Direction(request.inputs.size()));
  std::size_t next_operand = request.inputs.size();
  for (Direction& direction : request.directions)
    for (std::optional<ValueId>& seed : direction)
      if (*number++ != 0) seed = op.operands[next_operand++];
  for (; number != op.attributes.ints.end(); number += 2)
    request.results.push_back({static_cast<std::size_t>(number[0]), static_cast<Order>(number[1])});
  return request;
}

Values Derivatives::operands() const {
  Values values = inputs;
  for (const Direction& direction : directions)
    for (const std::optional<ValueId>& seed : direction)
      if (seed) values.push_back(*seed);
  return values;
}

Attributes Derivatives::attributes(const Function& callee) const {
  std::vector<std::int64_t> ints{std::ssize(inputs), std::ssize(directions)};
  for (const Direction& direction : directions)
    for (const std::optional<ValueId>& seed : direction) ints.push_back(seed ? 1 : 0);
  for (const Result& result : results)
    extend(ints, {static_cast<std::int64_t>(result.output), static_cast<std::int64_t>(result.order)});
  return {.ints = std::move(ints), .name = callee.name};
}

Values Derivatives::append(Builder& builder, const Function& callee) const {
  Types types;
  for (const Result& result : results) types.push_back(callee.result_types[result.output]);
  return results_of(builder, Opcode::Jvp, operands(), types, attributes(callee));
}

Gradient Gradient::of(const Op& op) {
  const std::vector<std::int64_t>& ints = op.attributes.ints;
  return {static_cast<std::size_t>(op.attributes.output_count()), {ints.begin() + 1, ints.end()}};
}

Attributes Gradient::attributes(const Function& callee) const {
  std::vector<std::int64_t> ints{static_cast<std::int64_t>(outputs)};
  ints.insert(ints.end(), inputs.begin(), inputs.end());
  return {.ints = std::move(ints), .name = callee.name};
}

namespace {

void outline_within(Module& module, Function& function, Region& region);

void outline(Module& module, Function& function, Op& op) {
  const Region region = std::move(op.regions[0]);
  op.regions.clear();
  const Values captured = free_values(function, region);
  Function& callee = outline_region(module, function, region, captured, region.yields);
  outline_within(module, callee, callee.body);

  const std::size_t count = region.arguments.size();
  if (op.code == Opcode::Jvp) {
    Derivatives request{.inputs = part(op.operands, 0, count)};
    extend(request.inputs, captured);
    Derivatives::Direction& direction = request.directions.emplace_back(request.inputs.size());
    for (std::size_t i = 0; i < count; ++i) direction[i] = op.operands[count + i];
    const std::size_t outputs = op.attributes.output_count();
    for (std::size_t i = outputs; i < region.yields.size(); ++i) request.results.push_back({i, 0});
    for (std::size_t i = 0; i < outputs; ++i) request.results.push_back({i, once_along(0)});
    op.operands = request.operands();
    op.attributes = request.attributes(callee);
    return;
  }
  extend(op.operands, captured);
  if (op.code == Opcode::Map) {
    op.attributes = {.ints = {static_cast<std::int64_t>(count)}, .name = callee.name};
    return;
  }
  Gradient request{static_cast<std::size_t>(op.attributes.output_count()), std::vector<std::size_t>(count)};
  std::iota(request.inputs.begin(), request.inputs.end(), 0);
  op.attributes = request.attributes(callee);
}

void outline_within(Module& module, Function& function, Region& region) {
  for (const OpId id : region.ops) {
    Op& op = function[id];
    if (is_transformation(op) && !op.regions.empty()) outline(module, function, op);
    for (Region& inner : op.regions) outline_within(module, function, inner);
  }
}

// A copy of the function that yields only the listed outputs.
Function& with_outputs(Module& module, const Function& function, const std::vector<std::size_t>& outputs) {
  Function& copy = add_function(module, function.name, function);
  copy.body.yields.clear();
  copy.result_types.clear();
  for (const std::size_t output : outputs) {
    copy.body.yields.push_back(function.body.yields[output]);
    copy.result_types.push_back(function.result_types[output]);
  }
  renormalize::renormalize(module, copy);
  return copy;
}

// In these, `used` lists the positions of the results that stay.
void prune_gradient(Module& module, Op& op, const std::vector<std::size_t>& used) {
  const Gradient whole = Gradient::of(op);
  const std::size_t aux = op.results.size() - whole.inputs.size();
  Gradient request{whole.outputs, {}};
  for (const std::size_t i : used)
    if (i >= aux) request.inputs.push_back(whole.inputs[i - aux]);
  std::vector<std::size_t> outputs(request.inputs.empty() ? 0 : 2 * whole.outputs);
  std::iota(outputs.begin(), outputs.end(), 0);
  for (const std::size_t i : used)
    if (i < aux) outputs.push_back(2 * whole.outputs + i);
  const Function& callee = with_outputs(module, callee_in(module, op), outputs);
  op.attributes = request.attributes(callee);
  if (request.inputs.empty()) turn_into_call(op, callee);
}

void prune_derivatives(Module& module, Op& op, const std::vector<std::size_t>& used) {
  Derivatives request = Derivatives::of(op);
  const std::vector<Derivatives::Result> whole = std::exchange(request.results, {});
  std::vector<std::size_t> outputs;
  for (const std::size_t i : used) {
    const std::size_t position = std::ranges::find(outputs, whole[i].output) - outputs.begin();
    if (position == outputs.size()) outputs.push_back(whole[i].output);
    request.results.push_back({position, whole[i].order});
  }
  op.attributes = request.attributes(with_outputs(module, callee_in(module, op), outputs));
}

}  // namespace

void outline_transformations(Module& module, Function& function) { outline_within(module, function, function.body); }

void prune_transformations(Module& module, Function& function) {
  const std::vector<OpId> transformations = find_ops(function, is_transformation);
  if (transformations.empty()) return;
  std::vector<bool> is_used(function.values.size());
  for_each_use(function, function.body, [&](ValueId& value) { is_used[static_cast<std::size_t>(value)] = true; });
  for (const OpId id : transformations) {
    Op& op = function[id];
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < op.results.size(); ++i)
      if (is_used[static_cast<std::size_t>(op.results[i])]) used.push_back(i);
    if (op.code == Opcode::Grad) {
      prune_gradient(module, op, used);
    } else if (op.code == Opcode::Jvp) {
      prune_derivatives(module, op, used);
    } else {
      op.attributes.name = with_outputs(module, callee_in(module, op), used).name;
    }
    std::erase_if(op.results, [&](ValueId result) { return !is_used[static_cast<std::size_t>(result)]; });
  }
}

}  // namespace msc::grad
