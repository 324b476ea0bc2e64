#include "middle/grad/custom.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/grad/requests.h"
#include "middle/grad/rule_map.h"
#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"

namespace msc::grad {

using namespace ir;

namespace {

bool is_inexact(const Type* type) { return is_float(part_dtype(type->dtype)); }

class Completer {
 public:
  Completer(Module& module, Function& function, Op& custom)
      : module_(module), f_(function), op_(custom), captured_(free_values(function, custom.regions[0])) {}

  // Decides which gradients are missing, and returns whether any is. Every Custom is planned before any is changed,
  // while the activity still holds.
  bool plan(const Activity& activity) {
    const auto is_active = [&](ValueId value) { return activity.is_active(f_, value); };
    if (std::ranges::any_of(op_.regions[0].yields, is_active))
      std::ranges::copy_if(captured_, std::back_inserter(exposed_), is_active);
    if (const std::vector<std::int64_t>& covered = op_.attributes.ints; !covered.empty()) {
      const auto is_active_float = [&](ValueId value) { return is_inexact(f_.type_of(value)) && is_active(value); };
      adds_stored_ = std::ranges::any_of(part(op_.results, covered[1]), is_active_float) &&
                     std::ranges::any_of(part(op_.operands, 0, covered[0]), is_active_float);
    }
    return adds_stored_ || !exposed_.empty();
  }

  void run() {
    if (adds_stored_) add_stored();
    if (!exposed_.empty()) add_captured();
  }

 private:
  void add_stored() {
    const std::vector<std::int64_t> covered = std::exchange(op_.attributes.ints, {});
    Positions inputs;
    for (std::size_t i = 0; std::cmp_less(i, covered[0]); ++i)
      if (is_inexact(f_.type_of(op_.operands[i]))) inputs.push_back(i);
    const Values gradients = append_gradients(inputs, covered[1]);
    Region& backward = op_.regions[1];
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      ValueId& total = backward.yields[inputs[k]];
      backward.ops.push_back(new_op(f_, Opcode::Add, {total, gradients[k]}, {f_.type_of(total)}, {}, op_.location));
      total = f_[backward.ops.back()].results[0];
    }
  }

  void add_captured() {
    Positions inputs;
    for (const ValueId value : exposed_)
      inputs.push_back(op_.operands.size() + (std::ranges::find(captured_, value) - captured_.begin()));
    const Values gradients = append_gradients(inputs, 0);
    Region& forward = op_.regions[0];
    Region& backward = op_.regions[1];
    extend(backward.yields, gradients);
    for (const ValueId value : exposed_) {
      const ValueId argument = forward.arguments.emplace_back(new_argument(f_, f_.type_of(value)));
      substitute(f_, forward, {{value, argument}});
      backward.arguments.insert(backward.arguments.begin() + std::ssize(op_.operands),
                                new_argument(f_, f_.type_of(value)));
      op_.operands.push_back(value);
    }
  }

  // Appends a Grad of the results from `first` on to the backward region. `inputs` count arguments, then captures.
  Values append_gradients(const Positions& inputs, std::size_t first) {
    Region& backward = op_.regions[1];
    Values operands = joined({part(backward.arguments, 0, op_.operands.size()), captured_});
    Values outputs;
    Values seeds;
    for (std::size_t j = first; j < op_.results.size(); ++j) {
      if (f_.type_of(op_.results[j])->dtype == DType::Bool) continue;
      outputs.push_back(op_.regions[0].yields[j]);
      seeds.push_back(backward.arguments[op_.operands.size() + op_.results.size() + j]);
    }
    refuse_recursion();
    Function& callee = outline_silently(module_, f_, op_.regions[0], captured_, outputs);
    for (const ValueId seed : seeds) {
      callee.body.yields.push_back(callee.body.arguments.emplace_back(new_argument(callee, f_.type_of(seed))));
      callee.result_types.push_back(f_.type_of(seed));
    }
    Types types;
    for (const std::size_t input : inputs) types.push_back(f_.type_of(operands[input]));
    extend(operands, seeds);
    const Attributes attributes = Gradient{outputs.size(), inputs}.attributes(callee);
    backward.ops.push_back(new_op(f_, Opcode::Grad, std::move(operands), types, attributes, op_.location));
    return f_[backward.ops.back()].results;
  }

  // If the forward region calls its own function, its Grad would hold this Custom again, and so on without end.
  void refuse_recursion() const {
    walk(f_, op_.regions[0], [&](OpId, const Op& op) {
      const Function* callee = renormalize::callee_of(module_, op);
      if (!callee || std::ranges::count(renormalize::reachable_functions(module_, *callee), &f_) == 0) return;
      throw OpError{"NotImplementedError",
                    "a recursive Cell with `bprop` has a derivative only by its inputs, and through its outputs",
                    op_.location};
    });
  }

  Module& module_;
  Function& f_;
  Op& op_;
  Values captured_;
  Values exposed_;            // The active captures, which become operands.
  bool adds_stored_ = false;  // Whether active results lie beyond those that the `bprop` covers.
};

// Skips a Custom inside another, which is reached when the region that holds it is differentiated.
void for_each_outer_custom(Function& f, const Region& region, FunctionRef<void(Op&)> visit) {
  for (const OpId id : region.ops) {
    if (f[id].code == Opcode::Custom) {
      visit(f[id]);
    } else {
      for (const Region& inner : f[id].regions) for_each_outer_custom(f, inner, visit);
    }
  }
}

// Calls `change` on the Customs of the active functions, and gives the functions in which it changed one.
std::vector<Function*> change_customs(Module& module, const Activity& activity,
                                      FunctionRef<bool(Function&, Op&)> change) {
  std::vector<Function*> changed;
  for (std::size_t i = 0, count = module.functions.size(); i < count; ++i) {
    Function& function = module.functions[i];
    if (std::ranges::count(activity.functions(), &function) == 0) continue;
    bool has_changed = false;
    for_each_outer_custom(function, function.body, [&](Op& custom) { has_changed |= change(function, custom); });
    if (has_changed) changed.push_back(&function);
  }
  return changed;
}

Positions positions_among(const Function& f, const Values& values, bool (*counts)(const Type*)) {
  Positions positions;
  for (std::size_t i = 0; i < values.size(); ++i)
    if (counts(f.type_of(values[i]))) positions.push_back(i);
  return positions;
}

Positions floats_among(const Function& f, const Values& values) {
  return positions_among(f, values, [](const Type* type) { return is_float(type->dtype); });
}

// Replaces a tangent rule by the backward rule that it implies.
void transpose_rule(Module& module, Function& f, Op& custom) {
  RuleMap map(module, f, custom, positions_among(f, custom.operands, is_inexact),
              positions_among(f, custom.results, is_inexact));
  Function& backward = map.backward(module);
  outline_transformations(module, backward);  // Before inlining can copy them.
  Region& rule = custom.regions[1];
  rule.arguments.resize(custom.operands.size() + custom.results.size());
  for (const ValueId result : custom.results) rule.arguments.push_back(new_argument(f, f.type_of(result)));
  rule.ops = {new_op(f, Opcode::Call, joined({rule.arguments, map.captured()}), backward.result_types,
                     {.name = backward.name}, custom.location)};
  rule.yields = f[rule.ops[0]].results;
  custom.attributes.purpose = Purpose::None;
}

// Makes the backward region pass its gradients through RuleMap::shifted.
bool shift(Module& module, Function& f, Op& custom) {
  const auto is_control = [](const Op& op) { return op.code == Opcode::If || op.code == Opcode::Loop; };
  if (custom.attributes.purpose == Purpose::Shifted || !renormalize::may_run(module, f, custom, is_control))
    return false;
  const Positions inputs = floats_among(f, custom.operands);
  const Positions outputs = floats_among(f, custom.results);
  RuleMap map(module, f, custom, inputs, outputs);
  if (!map.needs_shift(module)) return false;

  Region& backward = custom.regions[1];
  const std::size_t first_cotangent = custom.operands.size() + custom.results.size();
  for (const std::size_t j : outputs) {
    const ValueId cotangent = backward.arguments[first_cotangent + j];
    const OpId stop = new_op(f, Opcode::StopGradient, {cotangent}, {f.type_of(cotangent)}, {}, custom.location);
    substitute(f, backward, {{cotangent, f[stop].results[0]}});
    backward.ops.insert(backward.ops.begin(), stop);
  }
  Values operands = joined({backward.arguments, map.captured()});
  for (const std::size_t i : inputs) operands.push_back(backward.yields[i]);
  const Function& shifted = map.shifted(module);
  backward.ops.push_back(
      new_op(f, Opcode::Call, operands, shifted.result_types, {.name = shifted.name}, custom.location));
  for (std::size_t k = 0; k < inputs.size(); ++k) backward.yields[inputs[k]] = f[backward.ops.back()].results[k];
  custom.attributes.purpose = Purpose::Shifted;
  return true;
}

}  // namespace

std::vector<Function*> complete_customs(Module& module, const Function& root, const ActivitySeeds& seeds, Sweep sweep) {
  if (!renormalize::may_run(module, root, [](const Op& op) { return op.code == Opcode::Custom; })) return {};
  const Activity activity(module, root, seeds);
  std::vector<Function*> changed = change_customs(module, activity, [&](Function& f, Op& custom) {
    if (custom.attributes.purpose != Purpose::Tangent) return false;
    const bool is_reversed = sweep != Sweep::Forward && activity.is_active(f, custom);
    if (!is_reversed && !Completer(module, f, custom).plan(activity)) return false;
    transpose_rule(module, f, custom);
    return true;
  });
  if (!changed.empty()) return changed;
  std::vector<Completer> completers;
  changed = change_customs(module, activity, [&](Function& f, Op& custom) {
    const bool is_incomplete = completers.emplace_back(module, f, custom).plan(activity);
    if (!is_incomplete) completers.pop_back();
    return is_incomplete;
  });
  for (Completer& completer : completers) completer.run();
  if (!changed.empty() || sweep != Sweep::NestedReverse) return changed;
  return change_customs(module, activity, [&](Function& f, Op& custom) {
    return activity.is_active(f, custom) && shift(module, f, custom);
  });
}

}  // namespace msc::grad
