#include "middle/renormalize/merge_ifs.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"
#include "support/extend.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// Appends each arm of the second If to that arm of the first, which takes over its results.
void absorb(Function& function, OpId first_id, Op& second) {
  Op& first = function[first_id];
  for (std::size_t k = 0; k < first.regions.size(); ++k) {
    Region& arm = first.regions[k];
    Region& sequel = second.regions[k];
    Substitution yielded;
    for (std::size_t i = 0; i < first.results.size(); ++i) yielded[first.results[i]] = arm.yields[i];
    substitute(function, sequel, yielded);
    extend(arm.ops, sequel.ops);
    extend(arm.yields, sequel.yields);
  }
  for (const ValueId result : second.results) {
    function[result].op = first_id;
    first.results.push_back(result);
  }
}

// A list changes its length in place only after its last reader, which may be an If.
bool resizes_list(const Op& op, Sizes& sizes) {
  if ((op.code != Opcode::Concat && op.code != Opcode::Slice) || sizes.shape(op.results[0]).empty()) return false;
  const SizeId length = sizes.shape(op.results[0])[0];
  return !sizes.known(length) && length != sizes.shape(op.operands[0])[0];
}

// An If sinks past the pure operations that do not read its results, in the hope of meeting another on its tag.
bool merge_within(Function& function, Sizes& sizes, Region& region) {
  bool merged = false;
  std::vector<OpId> ops;
  ops.reserve(region.ops.size());
  std::optional<OpId> held;
  std::unordered_set<ValueId> held_results;
  const auto release = [&] {
    if (held) ops.push_back(*held);
    held.reset();
    held_results.clear();
  };
  const auto can_go_first = [&](const Op& op) {
    return primitive(op.code).is_tensor_primitive() && !may_trap(op, sizes) && !resizes_list(op, sizes) &&
           std::ranges::none_of(op.operands, [&](ValueId operand) { return held_results.contains(operand); });
  };

  for (const OpId id : region.ops) {
    Op& op = function[id];
    for (Region& inner : op.regions) merged |= merge_within(function, sizes, inner);
    if (op.code != Opcode::If) {
      if (held && !can_go_first(op)) release();
      ops.push_back(id);
      continue;
    }
    if (held && function[*held].operands == op.operands && function[*held].regions.size() == op.regions.size()) {
      absorb(function, *held, op);
      merged = true;
    } else {
      release();
      held = id;
    }
    held_results.insert(op.results.begin(), op.results.end());
  }
  release();
  region.ops = std::move(ops);
  return merged;
}

}  // namespace

bool merge_ifs(Function& function) {
  Sizes sizes(function);
  return merge_within(function, sizes, function.body);
}

}  // namespace msc::renormalize
