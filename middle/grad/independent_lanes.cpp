#include "middle/grad/independent_lanes.h"

#include <algorithm>

#include "middle/grad/activity.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"
#include "middle/ops/sizes.h"

namespace msc::grad {

using namespace ir;

namespace {

using Axis = std::optional<std::size_t>;

// The axis of a Reshape's result that holds the same lanes.
Axis reshaped_axis(Shape from, Shape to, std::size_t axis) {
  if (from[axis] == kSymbolic) {
    const std::int64_t rest = count_of(from.subspan(1));
    const bool kept = axis == 0 && !to.empty() && to[0] == kSymbolic && rest > 0 && rest == count_of(to.subspan(1));
    return kept ? Axis(0) : std::nullopt;
  }
  const std::int64_t before = count_of(from.first(axis));
  for (std::size_t i = 0; i < to.size(); ++i)
    if (before > 0 && to[i] == from[axis] && count_of(to.first(i)) == before) return i;
  return std::nullopt;
}

// Where a primitive's result holds the lanes that an operand holds along `axis`. None if it mixes them.
Axis result_axis(Sizes& sizes, const Op& op, std::size_t operand, std::size_t axis) {
  const Function& f = sizes.function();
  const Type* from = f.type_of(op.operands[operand]);
  const Type* to = f.type_of(op.results[0]);
  const Attributes& attributes = op.attributes;
  const auto keep_if = [&](bool holds) { return holds ? Axis(axis) : std::nullopt; };
  const auto keeps_extent = [&] {
    return sizes.equal(sizes.shape(op.operands[operand])[axis], sizes.shape(op.results[0])[axis]);
  };
  if (primitive(op.code).is(kElementwise)) return axis;
  if (primitive(op.code).works_along_axes())
    return keep_if(std::ranges::count(attributes.axes(), static_cast<std::int64_t>(axis)) == 0);
  switch (op.code) {
    case Opcode::Reshape: return reshaped_axis(from->shape, to->shape, axis);
    case Opcode::Transpose:
      return std::ranges::find(attributes.permutation(), static_cast<std::int64_t>(axis)) -
             attributes.permutation().begin();
    case Opcode::Broadcast: return keep_if(keeps_extent());
    case Opcode::Slice: return keep_if(keeps_extent() && attributes.steps()[axis] == 1);
    case Opcode::MatMul: return keep_if(axis + 1 + operand != from->rank());
    default: return std::nullopt;
  }
}

class LaneTracer {
 public:
  LaneTracer(const Module& module, const Function& function, const LaneAxes& parameters,
             const std::vector<bool>& wanted, std::int64_t lanes)
      : module_(module), f_(function), activity_(module, function, seeds_of(parameters, wanted)), lanes_(lanes) {
    for (std::size_t i = 0; i < parameters.size(); ++i)
      if (parameters[i]) axes_[f_.body.arguments[i]] = *parameters[i];
  }

  std::optional<LaneAxes> run() {
    // Only a loop's carries need a second pass.
    for (std::size_t known = 0; known != axes_.size() && !mixed_;) {
      known = axes_.size();
      trace(f_.body);
    }
    if (mixed_) return std::nullopt;
    LaneAxes outputs;
    for (const ValueId yield : f_.body.yields) outputs.push_back(axis_of(yield));
    return outputs;
  }

 private:
  static ActivitySeeds seeds_of(const LaneAxes& parameters, const std::vector<bool>& wanted) {
    ActivitySeeds seeds{{}, wanted};
    for (const Axis axis : parameters) seeds.parameters.push_back(axis ? 1 : 0);
    return seeds;
  }

  Axis axis_of(ValueId value) const {
    const auto found = axes_.find(value);
    return found == axes_.end() ? std::nullopt : Axis(found->second);
  }

  void assign(ValueId value, Axis axis) {
    if (activity_.is_active(f_, value)) mixed_ |= !axis || axes_.try_emplace(value, *axis).first->second != *axis;
  }

  void trace(const Region& region) {
    for (const OpId id : region.ops) {
      const Op& op = f_[id];
      if (mixed_ || !activity_.is_active(f_, op)) continue;
      if (primitive(op.code).is_tensor_primitive()) {
        for (std::size_t i = 0; i < op.operands.size(); ++i)
          if (const Axis axis = axis_of(op.operands[i]); axis && passes_tangent(f_, op, i))
            assign(op.results[0], result_axis(sizes_, op, i, *axis));
      } else if (op.code == Opcode::If || op.code == Opcode::Loop) {
        trace_control(op);
      } else if (op.code == Opcode::Grad) {
        trace_gradient(op);
      } else {
        mixed_ = true;
      }
    }
  }

  void trace_control(const Op& op) {
    const auto copy = [&](ValueId from, ValueId to) {
      if (const Axis axis = axis_of(from)) assign(to, axis);
    };
    renormalize::for_each_copy(f_, op, copy);
    for (const Region& region : op.regions) trace(region);
    renormalize::for_each_copy(f_, op, copy);
  }

  // The gradient of a function that keeps lanes apart keeps them apart too.
  void trace_gradient(const Op& op) {
    const Gradient request = Gradient::of(op);
    const Function& callee = *module_.find(op.attributes.name);
    LaneAxes parameters;
    for (const ValueId operand : op.operands) parameters.push_back(axis_of(operand));
    for (const std::size_t input : request.inputs) {
      if (parameters[input]) continue;
      const Type* type = f_.type_of(op.operands[input]);
      mixed_ |= lanes_ == kSymbolic || type->rank() == 0 || type->shape[0] != lanes_;
      parameters[input] = 0;
    }
    const std::size_t aux = op.results.size() - request.inputs.size();
    std::vector<bool> wanted(2 * request.outputs, true);
    for (std::size_t k = 0; k < aux; ++k) wanted.push_back(activity_.is_active(f_, op.results[k]));
    const std::optional<LaneAxes> outputs =
        mixed_ ? std::nullopt : LaneTracer(module_, callee, parameters, wanted, lanes_).run();
    mixed_ = !outputs;
    if (mixed_) return;
    for (std::size_t j = 0; j < request.outputs; ++j) {
      const Axis seed = (*outputs)[request.outputs + j];
      mixed_ |= seed && seed != (*outputs)[j];
    }
    for (std::size_t k = 0; k < aux; ++k) assign(op.results[k], (*outputs)[2 * request.outputs + k]);
    for (std::size_t i = 0; i < request.inputs.size(); ++i) assign(op.results[aux + i], parameters[request.inputs[i]]);
  }

  const Module& module_;
  const Function& f_;
  Sizes sizes_{f_};
  Activity activity_;
  std::int64_t lanes_;
  std::unordered_map<ValueId, std::size_t> axes_;
  bool mixed_ = false;
};

}  // namespace

std::optional<LaneAxes> lane_axes(const Module& module, const Function& callee, const Gradient& request) {
  const auto lanes_of = [&](std::size_t input) { return callee.type_of(callee.body.arguments[input])->shape[0]; };
  const std::int64_t lanes = lanes_of(request.inputs[0]);
  if (lanes == 0 || lanes == 1 || (lanes == kSymbolic && request.inputs.size() > 1)) return std::nullopt;
  LaneAxes parameters(callee.body.arguments.size());
  for (const std::size_t input : request.inputs) {
    if (lanes_of(input) != lanes) return std::nullopt;
    parameters[input] = 0;
  }
  return LaneTracer(module, callee, parameters, ActivitySeeds::of(request, callee).outputs, lanes).run();
}

}  // namespace msc::grad
