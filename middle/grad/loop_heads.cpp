#include "middle/grad/loop_heads.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/renormalize/calls.h"

namespace msc::grad {

using namespace ir;

namespace {

bool is_carry(const Op& loop, ValueId value) { return std::ranges::count(loop.regions[0].arguments, value) > 0; }

bool has_plain_head(const Module& module, const Function& f, const Op& loop, const Activity& activity) {
  const Op& test = renormalize::test_of(f, loop);
  for (std::size_t i = 0; i < loop.results.size(); ++i)
    if (activity.is_active(f, loop.results[i]) && !is_carry(loop, test.operands[i + 1])) return false;
  return std::ranges::none_of(part(loop.regions[0].ops, 0, test_position(f, loop)), [&](OpId id) {
    const bool needs_tape = !primitive(f[id].code).is_tensor_primitive() && activity.is_active(f, f[id]);
    return needs_tape || renormalize::may_run(module, f, f[id], renormalize::is_visible);
  });
}

void move_head_into_body(Function& f, Op& loop) {
  Region& trip = loop.regions[0];
  const std::size_t position = test_position(f, loop);
  Op& test = f[trip.ops[position]];
  const ValueId condition = test.operands[0];

  Region leave;
  const auto is_from_head = [&](ValueId value) {
    return std::ranges::any_of(part(trip.ops, 0, position),
                               [&](OpId id) { return std::ranges::count(f[id].results, value) > 0; });
  };
  for (std::size_t i = 0; i < trip.arguments.size(); ++i) {
    // A carry that the loop does not pass out is not read again: a stack that is read twice has no gradient, and an
    // array could not be updated in place. Symbolic extents size the last cotangent, so an undef will not do for those.
    const ValueId carry = trip.arguments[i], next = trip.yields[i];
    const Type* type = f.type_of(carry);
    if (std::ranges::count(test.operands, carry) > 0 || (type->is_tensor() && type->rank() == 0)) {
      leave.yields.push_back(carry);
    } else if (type->is_tensor() && !type->is_static()) {
      leave.yields.push_back(is_from_head(next) && f.type_of(next) == type ? next : carry);
    } else {
      leave.yields.push_back(new_undef(f, type));
    }
  }
  Region go_on{.ops = part(trip.ops, position + 1), .yields = trip.yields};
  for (std::size_t i = 0; i < loop.results.size(); ++i) {
    ValueId& passed = test.operands[i + 1];
    if (is_carry(loop, passed)) continue;
    const Type* type = f.type_of(loop.results[i]);
    leave.yields.push_back(std::exchange(passed, new_argument(f, type)));
    go_on.yields.push_back(passed);
    trip.arguments.push_back(passed);
    loop.operands.push_back(new_undef(f, type));
  }

  const OpId branch = new_op(f, Opcode::If, {condition}, types_of(f, trip.arguments), {}, test.location);
  f[branch].regions = {std::move(leave), std::move(go_on)};
  trip.ops.resize(position + 1);
  std::rotate(trip.ops.begin(), trip.ops.end() - 1, trip.ops.end());
  trip.ops.push_back(branch);
  trip.yields = f[branch].results;
  trip.yields.push_back(condition);
  test.operands[0] = trip.arguments.emplace_back(new_argument(f, Type::scalar(DType::Bool)));
  loop.operands.push_back(new_constant(f, Tensor::of_int(DType::Bool, 1)));
}

}  // namespace

void make_heads_plain(const Module& module, Function& function, const Activity& activity) {
  const auto needs_moving = [&](const Op& op) {
    return op.code == Opcode::Loop && activity.is_active(function, op) &&
           !has_plain_head(module, function, op, activity);
  };
  for (const OpId id : find_ops(function, needs_moving)) move_head_into_body(function, function[id]);
}

}  // namespace msc::grad
