#include "middle/grad/callees.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"

namespace msc::grad {

using namespace ir;

Callees::Callees(Module& module, const Activity& activity) : module_(module) {
  const auto called = std::span(activity.functions()).subspan(1);
  for (const Function* function : called)
    for (const ValueId parameter : function->body.arguments)
      invariant_[function].push_back(function->type_of(parameter)->is_tensor());

  for (bool changed = true; std::exchange(changed, false);) {
    for (const Function* caller : called) {
      const Values& parameters = caller->body.arguments;
      const auto is_invariant = [&](ValueId value) {
        const std::size_t position = std::ranges::find(parameters, value) - parameters.begin();
        return position < parameters.size() ? bool{invariant_[caller][position]} : is_literal(*caller, value);
      };
      walk(*caller, caller->body, [&](OpId, const Op& op) {
        if (op.code != Opcode::Call) return;
        std::vector<bool>& invariant = invariant_[&callee_in(module, op)];
        for (std::size_t i = 0; i < op.operands.size(); ++i) {
          if (!invariant[i] || is_invariant(op.operands[i])) continue;
          invariant[i] = false;
          changed = true;
        }
      });
    }
  }
}

const Callee& Callees::of(const Op& call) {
  const Function& source = callee_in(module_, call);
  for (const Callee& callee : callees_)
    if (&callee.source == &source) return callee;
  Function& forward = add_function(module_, source.name);
  Function& backward = add_function(module_, source.name);
  return callees_.emplace_back(Callee{source, forward, backward, invariant_[&source]});
}

}  // namespace msc::grad
