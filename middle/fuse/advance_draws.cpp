#include "middle/fuse/advance_draws.h"

#include <algorithm>

#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

bool can_pass(const ir::Op& draw, const ir::Op& earlier) {
  if (std::ranges::count(earlier.operands, draw.operands[0]) > 0) return false;
  // A check may guard the draw's parameters, if it has any.
  if (earlier.code == ir::Opcode::Check) return draw.operands.size() == 1;
  return ir::primitive(earlier.code).is_tensor_primitive() &&
         std::ranges::count(draw.operands, earlier.results[0]) == 0;
}

}  // namespace

void advance_draws(ir::Function& function, ir::Region& region) {
  for (std::size_t i = 0; i < region.ops.size(); ++i) {
    ir::Op& op = function[region.ops[i]];
    for (ir::Region& inner : op.regions) advance_draws(function, inner);
    if (op.code != ir::Opcode::Draw || function.type_of(op.results[1])->rank() > 0) continue;
    for (std::size_t at = i; at > 0 && can_pass(op, function[region.ops[at - 1]]); --at)
      std::swap(region.ops[at - 1], region.ops[at]);
  }
}

}  // namespace msc::fuse
