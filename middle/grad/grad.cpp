// Decides in which order, and in which mode, nested transformations are expanded.
#include "middle/grad/grad.h"

#include <algorithm>
#include <unordered_set>

#include "middle/grad/custom.h"
#include "middle/grad/emit.h"
#include "middle/grad/reverse.h"
#include "middle/grad/reverse_to_forward.h"
#include "middle/grad/taylor.h"
#include "middle/grad/vmap.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/rebuild.h"
#include "middle/renormalize/renormalize.h"

namespace msc::grad {

using namespace ir;

namespace {

constexpr std::size_t kMaxOps = 1'000'000;

// `nested` says that the code at hand will itself be differentiated.
class Expander {
 public:
  Expander(Module& module, const Options& options) : module_(module), options_(options) {}

  // Leaves no transformation in the function or in what it calls.
  void expand_all(Function& function, bool nested) {
    if (!expanded_.insert(&function).second) return;
    while (true) {
      const std::vector<OpId> pending = simplify(function);
      if (pending.empty()) break;
      for (const OpId id : pending) expand(function, function[id], nested);
    }
    expand_callees(function, nested);
  }

 private:
  // Returns the transformations that remain.
  std::vector<OpId> simplify(Function& function) {
    outline_transformations(module_, function);
    renormalize::renormalize(module_, function);
    prune_transformations(module_, function);
    return find_ops(function, is_transformation);
  }

  void expand_callees(const Function& function, bool nested) {
    for (const OpId id : find_ops(function, [](const Op& op) { return op.code == Opcode::Call; }))
      expand_all(callee_in(module_, function[id]), nested);
  }

  // Turns the operation into a call, of a function that may hold simpler transformations.
  void expand(Function& function, Op& op, bool nested) {
    if (op.code == Opcode::Grad) {
      expand_gradient(function, op, nested);
    } else if (op.code == Opcode::Jvp) {
      expand_forward(function, op);
    } else {
      expand_all(callee_in(module_, op), nested);
      turn_into_call(op, expand_map(module_, function, op));
    }
    const Function& result = callee_in(module_, op);
    if (count_ops(result, result.body) > kMaxOps)
      throw OpError{"NotImplementedError", "this derivative needs over a million operations: its order is too high",
                    op.location};
  }

  // Leaves no transformation, and no incomplete Custom, in the function that a Grad or a Jvp differentiates.
  void expand_differentiated(const Op& op, Sweep sweep) {
    Function& callee = callee_in(module_, op);
    for (std::vector<Function*> changed{&callee}; !changed.empty();) {
      for (Function* function : changed) expand_all(*function, /*nested=*/true);
      changed = complete_customs(module_, callee, ActivitySeeds::of(op, callee), sweep);
      for (const Function* function : changed) expanded_.erase(function);
    }
  }

  void expand_gradient(Function& function, Op& op, bool nested) {
    if (!options_.force_reverse) {
      if (go_forward(module_, function, op, nested)) return;
      expose_seeds(module_, op);
      Function& callee = callee_in(module_, op);
      if (renormalize::may_run(module_, callee, is_transformation)) {
        simplify(callee);
        contract(module_, callee, ActivitySeeds::of(op, callee).outputs);
      }
    }
    expand_differentiated(op, nested ? Sweep::NestedReverse : Sweep::Reverse);
    turn_into_call(op, expand_reverse(module_, function, op, nested ? std::nullopt : options_.tape_budget));
  }

  void expand_forward(Function& function, Op& op) {
    Function& callee = callee_in(module_, op);
    const Derivatives request = Derivatives::of(op);
    const ActivitySeeds seeds = ActivitySeeds::of(request, callee);
    if (!options_.force_reverse && is_mode_independent(module_, callee, seeds)) {
      expand_unless_mergeable(callee, request, seeds);
      expand_callees(callee, /*nested=*/true);
    } else {
      expand_differentiated(op, Sweep::Forward);
    }
    const std::size_t first_new = module_.functions.size();
    turn_into_call(op, expand_derivatives(module_, function, op));
    // Transposing a `bprop` emits a Grad with a region. It is outlined now, before inlining can copy it elsewhere.
    for (std::size_t i = first_new; i < module_.functions.size(); ++i)
      outline_transformations(module_, module_.functions[i]);
  }

  // Expands the transformations in `callee`, except for the Jvps into which `outer` can merge.
  void expand_unless_mergeable(Function& callee, const Derivatives& outer, const ActivitySeeds& seeds) {
    while (true) {
      std::vector<OpId> pending = simplify(callee);
      if (pending.empty()) return;
      if (contract(module_, callee, seeds.outputs)) continue;
      const Activity activity(module_, callee, seeds);
      std::erase_if(pending, [&](OpId id) { return can_merge(outer, activity, callee, callee[id]); });
      if (pending.empty()) return;
      for (const OpId id : pending) expand(callee, callee[id], /*nested=*/true);
    }
  }

  Module& module_;
  const Options& options_;
  std::unordered_set<const Function*> expanded_;
};

// Each level of such a recursion would need one more order, so no finite program computes it.
void refuse_recursion_through_transformations(const Module& module) {
  for (const Function& function : module.functions) {
    for (const OpId id : find_ops(function, is_transformation)) {
      const Function& callee = *renormalize::callee_of(module, function[id]);
      if (std::ranges::count(renormalize::reachable_functions(module, callee), &function) == 0) continue;
      throw OpError{"NotImplementedError",
                    "a function cannot apply grad, jvp or vmap to itself to a depth that is known only at run time",
                    function[id].location};
    }
  }
}

constexpr auto is_marker = [](const Op& op) {
  return primitive(op.code).is(kGradientMarker) || op.code == Opcode::Custom;
};

}  // namespace

void expand_transformations(Module& module, const Options& options) {
  if (renormalize::may_run(module, module.entry(), is_transformation)) {
    for (std::size_t i = 0, count = module.functions.size(); i < count; ++i)
      outline_transformations(module, module.functions[i]);
    refuse_recursion_through_transformations(module);
    Expander(module, options).expand_all(module.entry(), /*nested=*/false);
  }
  renormalize::remove_unreachable_functions(module);
  for (Function& function : module.functions)
    if (!find_ops(function, is_marker).empty()) renormalize::rebuild(module, function, {.erase_markers = true});
}

}  // namespace msc::grad
