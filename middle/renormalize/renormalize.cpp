#include "middle/renormalize/renormalize.h"

#include "middle/renormalize/calls.h"
#include "middle/renormalize/dead_code.h"
#include "middle/renormalize/hoist.h"
#include "middle/renormalize/merge_ifs.h"
#include "middle/renormalize/rebuild.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// Each round takes linear time, and later ones find little, so a fixed limit serves better than a fixed point.
constexpr int kMaxRounds = 4;

}  // namespace

void renormalize(Module& module, Function& function) {
  Function* const group[] = {&function};
  for (int round = 1;; ++round) {
    bool changed = rebuild(module, function);
    changed |= remove_dead_code(module, group);
    if (round == kMaxRounds) return;
    changed |= merge_ifs(function);
    changed |= hoist_invariants(function);
    if (!changed) return;
  }
}

void renormalize(Module& module) {
  remove_unreachable_functions(module);
  for (Function& function : module.functions) renormalize(module, function);
  remove_unreachable_functions(module);
  if (module.functions.size() == 1) return;
  std::vector<Function*> group;
  for (Function& function : module.functions) group.push_back(&function);
  remove_dead_code(module, group);
  remove_unreachable_functions(module);
}

}  // namespace msc::renormalize
