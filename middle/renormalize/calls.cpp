#include "middle/renormalize/calls.h"

#include <algorithm>

#include "middle/ir/walk.h"

namespace msc::renormalize {

using namespace ir;

const Function* callee_of(const Module& module, const Op& op) {
  const bool transformation = op.code == Opcode::Grad || op.code == Opcode::Jvp || op.code == Opcode::Map;
  return op.code == Opcode::Call || (transformation && op.regions.empty()) ? module.find(op.attributes.name) : nullptr;
}

std::vector<const Function*> reachable_functions(const Module& module, const Function& root) {
  std::vector<const Function*> found{&root};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Function& function = *found[i];
    walk(function, function.body, [&](OpId, const Op& op) {
      const Function* callee = callee_of(module, op);
      if (callee && std::ranges::find(found, callee) == found.end()) found.push_back(callee);
    });
  }
  return found;
}

void remove_unreachable_functions(Module& module) {
  const std::vector<const Function*> reachable = reachable_functions(module, module.entry());
  std::deque<Function> kept;
  for (Function& function : module.functions)
    if (std::ranges::count(reachable, &function) > 0) kept.push_back(std::move(function));
  module.functions = std::move(kept);
}

bool is_recursive(const Module& module, const Function& function) {
  return may_run(module, function, [&](const Op& op) { return callee_of(module, op) == &function; });
}

bool may_run(const Module& module, const Function& function, OpTest test) {
  bool found = false;
  for (const Function* reached : reachable_functions(module, function))
    walk(*reached, reached->body, [&](OpId, const Op& op) { found = found || test(op); });
  return found;
}

bool may_run(const Module& module, const Function& function, const Op& op, OpTest test) {
  if (test(op)) return true;
  if (const Function* callee = callee_of(module, op)) return may_run(module, *callee, test);
  for (const Region& region : op.regions)
    for (const OpId inner : region.ops)
      if (may_run(module, function, function[inner], test)) return true;
  return false;
}

}  // namespace msc::renormalize
