#include "middle/renormalize/hoist.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"

namespace msc::renormalize {

using namespace ir;

namespace {

bool is_free_when_fused(const Function& function, const Op& op) {
  if (function.type_of(op.results[0])->rank() == 0) return false;
  return op.code == Opcode::Broadcast || op.code == Opcode::Reshape || op.code == Opcode::Slice ||
         op.code == Opcode::Iota;
}

// Moves the invariants of a loop's region to the end of `before`.
void hoist_from(const Function& function, Sizes& sizes, Region& trip, std::vector<OpId>& before) {
  std::unordered_set<ValueId> varying(trip.arguments.begin(), trip.arguments.end());
  std::vector<OpId> invariant;
  for (const OpId id : trip.ops) {
    const Op& op = function[id];
    if (primitive(op.code).is_tensor_primitive() &&
        std::ranges::none_of(op.operands, [&](ValueId operand) { return varying.contains(operand); }) &&
        !may_trap(op, sizes))
      invariant.push_back(id);
    else
      varying.insert(op.results.begin(), op.results.end());
  }

  std::unordered_set<ValueId> read_by_hoisted;
  std::unordered_set<OpId> hoisted;
  for (const OpId id : invariant | std::views::reverse) {
    const Op& op = function[id];
    if (is_free_when_fused(function, op) && !read_by_hoisted.contains(op.results[0])) continue;
    hoisted.insert(id);
    read_by_hoisted.insert(op.operands.begin(), op.operands.end());
  }
  for (const OpId id : invariant)
    if (hoisted.contains(id)) before.push_back(id);
  std::erase_if(trip.ops, [&](OpId id) { return hoisted.contains(id); });
}

}  // namespace

bool hoist_invariants(Function& function) {
  Sizes sizes(function);
  return insert_before_each(function, function.body, [&](Op& op, std::vector<OpId>& before) {
    if (op.code == Opcode::Loop) hoist_from(function, sizes, op.regions[0], before);
  });
}

}  // namespace msc::renormalize
