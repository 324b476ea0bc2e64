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
  int uses = 0;
  int deepest_loop = 0;
  bool stored = false;     // As a dense tensor.
  bool loaded = false;     // As an index map over memory: by a product, or from another region.
  bool stretched = false;  // Each element is read many times.
};

// What it takes to compute a value in place.
struct Expression {
  int ops = 0;
  int cost = 0;
  int streams = 1;  // Full-size tensors that it reads.
};

struct Site {
  const ir::Region* region = nullptr;
  int loop_depth = 0;
};

class Chooser {
 public:
  Chooser(const ir::Function& function, Sizes& sizes)
      : function_(function),
        sizes_(sizes),
        placements_(function.ops.size()),
        sites_(function.ops.size()),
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
      at(sites_, id) = {&region, loop_depth};
      at(placements_, id).role = role_of(function_, op, sizes_);
      for (const ValueId operand : op.operands) ++at(direct_uses_, operand);
      const bool hands_over = op.code == Opcode::Loop || op.code == Opcode::Call;
      if (hands_over)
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

  // Whether `value` is the end of a product so far, and `user` is free to extend it.
  bool is_open_product(ValueId value, ir::OpId user) {
    const ir::Op* op = ir::producer(function_, value);
    return producer_role(value) == Role::Product && op->code != Opcode::Add && at(direct_uses_, value) == 1 &&
           at(sites_, function_[value].op).region == at(sites_, user).region;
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

  // Whether a view is worth a copy of its own, or cannot do without.
  bool must_store_view(ir::OpId id, const Demand& demand) {
    const ir::Op& op = function_[id];
    if (op.code == Opcode::Slice && at(updated_, viewed_value(op.operands[0]))) return at(placements_, id).alone = true;
    if (op.code == Opcode::Iota) return demand.stored || demand.loaded;
    // A loop then reads it in the order that suits it: this is how invariant weights are packed once.
    return demand.stored || (op.code == Opcode::Transpose && demand.deepest_loop > at(sites_, id).loop_depth);
  }

  void pass_on_demand(ir::OpId id) {
    const ir::Op& op = function_[id];
    Placement& placement = at(placements_, id);
    const Demand own = placement.role == Role::Opaque ? Demand{} : at(demands_, op.results[0]);
    if (placement.role != Role::Opaque && own.uses == 0) {
      placement.dead = true;
      return;
    }

    Demand passed{.uses = 1, .deepest_loop = at(sites_, id).loop_depth, .loaded = placement.role == Role::Product};
    if (placement.role == Role::Reshape) {
      placement.inlined = true;
      passed = own;
      passed.stored |= !sizes_.only_splits(sizes_.shape(op.operands[0]), sizes_.shape(op.results[0]));
    } else if (placement.role == Role::View) {
      placement.inlined = !must_store_view(id, own);
      if (placement.inlined) passed = own;
      passed.stretched |= op.code == Opcode::Broadcast || op.code == Opcode::Unfold;
    }

    const std::span<const ValueId> data =
        placement.role == Role::Opaque ? std::span<const ValueId>() : data_operands(op);
    for (const ValueId& operand : op.operands) {
      Demand& demand = at(demands_, operand);
      const bool is_data = &operand >= data.data() && &operand < data.data() + data.size();
      demand.uses = std::min(demand.uses + passed.uses, 2);
      demand.deepest_loop = std::max(demand.deepest_loop, passed.deepest_loop);
      demand.stored |= passed.stored || !is_data;
      demand.stretched |= passed.stretched;
      demand.loaded |= passed.loaded || (producer_role(operand) != Role::Opaque &&
                                         at(sites_, function_[operand].op).region != at(sites_, id).region);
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
  std::vector<Site> sites_;
  std::vector<Demand> demands_;
  std::vector<Expression> expressions_;
  std::vector<int> direct_uses_;
  std::vector<bool> updated_;
};

}  // namespace

std::vector<Placement> choose_inlining(const ir::Function& function, Sizes& sizes) {
  return Chooser(function, sizes).run();
}

}  // namespace msc::fuse
