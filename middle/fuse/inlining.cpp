#include "middle/fuse/inlining.h"

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

using ir::Opcode;
using ir::ValueId;

constexpr int kMaxInlinedOps = 40;   // In the expression of one value.
constexpr int kMaxRepeatedCost = 4;  // Of an expression that several users compute anew.

// What is asked of a value, by its users or by the users of views of it.
struct Demand {
  int uses = 0;  // Counted up to 2.
  int deepest_loop = 0;
  bool stored = false;     // It must exist as a dense tensor.
  bool loaded = false;     // It must be in memory, if only under a view: for a product, or for another region.
  bool stretched = false;  // Each element is read many times.
};

// What it takes to compute an inlined value inside a kernel.
struct Expression {
  int ops = 0;
  int cost = 0;
  int streams = 1;  // Full-size tensors that it reads.
};

struct Nesting {
  const ir::Region* region = nullptr;
  int loop_depth = 0;
};

class Inliner {
 public:
  Inliner(const ir::Function& function, Sizes& sizes)
      : function_(function),
        sizes_(sizes),
        placements_(function.ops.size()),
        nestings_(function.ops.size()),
        demands_(function.values.size()),
        expressions_(function.values.size()),
        direct_uses_(function.values.size()),
        updated_(function.values.size()) {}

  std::vector<Placement> run() && {
    survey(function_.body, 0);
    for (std::size_t i = order_.size(); i-- > 0;) forget_if_unused(order_[i]);
    for (const ir::OpId id : order_) absorb_into_product(id);
    for (std::size_t i = order_.size(); i-- > 0;) pass_on_demand(order_[i]);
    for (const ir::OpId id : order_) decide(id);
    return std::move(placements_);
  }

 private:
  template <class T, class Id>
  static decltype(auto) at(std::vector<T>& table, Id id) {
    return table[static_cast<std::size_t>(id)];
  }

  Role producer_role(ValueId value) {
    return ir::producer(function_, value) ? at(placements_, function_[value].op).role : Role::Opaque;
  }

  ValueId viewed_value(ValueId value) {
    for (int depth = 0; depth < kMaxInlinedOps; ++depth) {
      const Role role = producer_role(value);
      if (role != Role::View && role != Role::Reshape) break;
      value = ir::producer(function_, value)->operands[0];
    }
    return value;
  }

  void survey(const ir::Region& region, int loop_depth) {
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      order_.push_back(id);
      at(nestings_, id) = {&region, loop_depth};
      at(placements_, id).role = role_of(function_, op, sizes_);
      for (const ValueId operand : op.operands) ++at(direct_uses_, operand);
      const bool may_update = op.code == Opcode::Loop || op.code == Opcode::Call;
      if (may_update)
        for (const ValueId operand : op.operands) at(updated_, viewed_value(operand)) = true;
      if (updates_first_operand(op, at(placements_, id).role)) at(updated_, viewed_value(op.operands[0])) = true;
      for (const ir::Region& inner : op.regions) survey(inner, loop_depth + (op.code == Opcode::Loop ? 1 : 0));
    }
    for (const ValueId value : region.yields) {
      ++at(direct_uses_, value);
      ++at(demands_, value).uses;
      at(demands_, value).stored = true;
    }
  }

  void forget_if_unused(ir::OpId id) {
    const ir::Op& op = function_[id];
    if (at(placements_, id).role == Role::Opaque || at(direct_uses_, op.results[0]) > 0) return;
    for (const ValueId operand : op.operands) --at(direct_uses_, operand);
  }

  // Whether `value` is a product that has no addend yet, and `user` is its only user, in the same region.
  bool is_open_product(ValueId value, ir::OpId user) {
    const ir::Op* op = ir::producer(function_, value);
    return producer_role(value) == Role::Product && op->code != Opcode::Add && at(direct_uses_, value) == 1 &&
           at(nestings_, function_[value].op).region == at(nestings_, user).region;
  }

  // A product writes its result transposed, and adds a tensor to it, for free.
  void absorb_into_product(ir::OpId id) {
    const ir::Op& op = function_[id];
    if (at(placements_, id).role == Role::Opaque || at(direct_uses_, op.results[0]) == 0) return;
    const auto absorb = [&](ValueId product) {
      at(placements_, function_[product].op).inlined = true;
      at(placements_, id).role = Role::Product;
    };
    if (op.code == Opcode::Transpose && is_open_product(op.operands[0], id)) {
      const std::vector<std::int64_t>& order = op.attributes.permutation();
      const bool keeps_a_matrix_axis_last = order.back() + 2 >= std::ssize(order);
      if (keeps_a_matrix_axis_last && ir::producer(function_, op.operands[0], Opcode::MatMul)) absorb(op.operands[0]);
    }
    if (op.code != Opcode::Add || at(placements_, id).role != Role::Map) return;
    for (const int side : {1, 0}) {
      const ValueId addend = op.operands[1 - side];
      const bool in_memory = viewed_value(addend) != addend || producer_role(addend) != Role::Map;
      if (in_memory && is_open_product(op.operands[side], id)) return absorb(op.operands[side]);
    }
  }

  // Whether a view must be computed into memory. A slice of a tensor that is later updated is copied at once, since a
  // later read of the old tensor would keep the update from being in place.
  bool must_store_view(ir::OpId id, const Demand& demand) {
    const ir::Op& op = function_[id];
    if (op.code == Opcode::Slice && at(updated_, viewed_value(op.operands[0]))) return at(placements_, id).alone = true;
    if (op.code == Opcode::Iota) return demand.stored || demand.loaded;
    // A transpose that a deeper loop reads is stored once, outside that loop. This is how invariant weights are packed.
    return demand.stored || (op.code == Opcode::Transpose && demand.deepest_loop > at(nestings_, id).loop_depth);
  }

  void pass_on_demand(ir::OpId id) {
    const ir::Op& op = function_[id];
    Placement& placement = at(placements_, id);
    const Demand own = placement.role == Role::Opaque ? Demand{} : at(demands_, op.results[0]);
    if (placement.role != Role::Opaque && own.uses == 0) {
      placement.dead = true;
      return;
    }

    Demand passed{.uses = 1, .deepest_loop = at(nestings_, id).loop_depth, .loaded = placement.role == Role::Product};
    if (placement.role == Role::Reshape) {
      placement.inlined = true;
      passed = own;
      passed.stored |= !sizes_.only_splits(sizes_.shape(op.operands[0]), sizes_.shape(op.results[0]));
    } else if (placement.role == Role::View) {
      placement.inlined = !must_store_view(id, own);
      if (placement.inlined) passed = own;
      passed.stretched |= op.code == Opcode::Broadcast || op.code == Opcode::Unfold;
    }

    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      const ValueId operand = op.operands[i];
      Demand& demand = at(demands_, operand);
      const bool is_data = placement.role != Role::Opaque && is_data_operand(op, i);
      demand.uses = std::min(demand.uses + passed.uses, 2);
      demand.deepest_loop = std::max(demand.deepest_loop, passed.deepest_loop);
      demand.stored |= passed.stored || !is_data;
      demand.stretched |= passed.stretched;
      demand.loaded |= passed.loaded || (producer_role(operand) != Role::Opaque &&
                                         at(nestings_, function_[operand].op).region != at(nestings_, id).region);
    }
  }

  void decide(ir::OpId id) {
    const ir::Op& op = function_[id];
    Placement& placement = at(placements_, id);
    if (placement.role != Role::Map && placement.role != Role::View && placement.role != Role::Reshape) return;
    Expression expression{
        .ops = 1, .cost = placement.role == Role::Map ? ir::primitive(op.code).cost : 0, .streams = 0};
    for (const ValueId operand : data_operands(op)) {
      const Expression& part = at(expressions_, operand);
      expression.ops += part.ops;
      expression.cost += part.cost;
      if (op.code != Opcode::Broadcast) expression.streams += part.streams;
    }
    const Demand& demand = at(demands_, op.results[0]);
    if (placement.role == Role::Map) {
      const bool cheap = expression.cost <= kMaxRepeatedCost && expression.streams <= 1;
      placement.inlined = !demand.stored && !demand.loaded && !demand.stretched && (demand.uses == 1 || cheap);
    }
    if (placement.role != Role::Reshape && expression.ops > kMaxInlinedOps) placement.inlined = false;
    if (placement.inlined) at(expressions_, op.results[0]) = expression;
  }

  const ir::Function& function_;
  Sizes& sizes_;
  std::vector<ir::OpId> order_;
  std::vector<Placement> placements_;
  std::vector<Nesting> nestings_;
  std::vector<Demand> demands_;
  std::vector<Expression> expressions_;
  std::vector<int> direct_uses_;
  std::vector<bool> updated_;  // Whether some operation may write to the value's storage in place.
};

}  // namespace

std::vector<Placement> choose_inlining(const ir::Function& function, Sizes& sizes) {
  return Inliner(function, sizes).run();
}

}  // namespace msc::fuse
