#include "middle/ops/subspaces.h"

#include <algorithm>
#include <unordered_set>

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"

namespace msc::ir {
namespace {

bool is_derivative(const Op& op) { return op.code == Opcode::Grad || op.code == Opcode::Jvp; }

// The values are row 0 of a system.
bool takes_only_vectors(const Function& function, const Op& op) {
  if (op.code != Opcode::Slice) return false;
  const Tensor& first_row = function[op.operands[function.type_of(op.operands[0])->rank() - 1]].constant;
  return !first_row || first_row.int_at(0) > 0;
}

// Whether a tangent can pass from the values of `system` to an output of the derivative. Control flow is not followed:
// whatever enters it is taken to get there.
bool values_matter(const Function& function, const Op& derivative, ValueId system) {
  std::unordered_set<ValueId> reached{system};
  const auto holds_one = [&](std::span<const ValueId> values) {
    return std::ranges::any_of(values, [&](ValueId value) { return reached.contains(value); });
  };
  bool escapes = false;
  const Region& body = derivative.regions[0];
  walk(function, body, [&](OpId, const Op& op) {
    if (!primitive(op.code).is_tensor_primitive()) {
      escapes |= !op.results.empty() && holds_one(op.operands);
      return;
    }
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      if (!reached.contains(op.operands[i]) || !passes_tangent(function, op, i)) continue;
      if (op.operands[i] != system || !takes_only_vectors(function, op)) reached.insert(op.results[0]);
    }
  });
  walk(function, body, [&](OpId, const Op& op) {
    for (const Region& region : op.regions) escapes |= holds_one(region.yields);
  });
  return escapes || holds_one(std::span(body.yields).first(derivative.attributes.ints[0]));
}

// `derivative` is the innermost one around the region, and `order` counts them all.
void mark(Function& function, const Region& region, const Op* derivative, int order) {
  for (const OpId id : region.ops) {
    Op& op = function[id];
    for (const Region& inner : op.regions)
      mark(function, inner, is_derivative(op) ? &op : derivative, order + (is_derivative(op) ? 1 : 0));
    if (op.code != Opcode::Eigh && op.code != Opcode::Svd) continue;
    op.attributes.ints.clear();
    if (order == 1 && !values_matter(function, *derivative, op.results[0])) op.attributes.ints = {kOnlySubspaces};
  }
}

}  // namespace

// Only the entry's operations are sure to be beneath no further derivative.
void mark_subspace_uses(Module& module) { mark(module.entry(), module.entry().body, nullptr, 0); }

}  // namespace msc::ir
