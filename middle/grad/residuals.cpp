#include "middle/grad/residuals.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/grad/min_cut.h"
#include "middle/ir/walk.h"
#include "middle/ops/scalar_code.h"

namespace msc::grad {

using namespace ir;

namespace {

constexpr std::int64_t kAssumedExtent = 256;
constexpr std::int64_t kFewElements = 4;
constexpr double kBufferOverhead = 64;  // In bytes.
constexpr double kAssumedTrips = 8;
constexpr double kHighestCost = 1e13;

bool is_small(const Type* type) { return type->is_static() && type->count() <= kFewElements; }

// Whether an operation costs less to run again, fused with its readers, than its result costs to keep.
bool is_cheap(const Function& f, const Op& op) {
  const Primitive& row = primitive(op.code);
  const Type* type = f.type_of(op.results[0]);
  if (row.is(kTranscendental)) return !is_small(type) && can_expand(op.code, type->dtype);
  return row.is(kElementwise) || row.is(kRecomputable);
}

std::int64_t cost_of_keeping(const Type* type, int depth) {
  auto bytes = static_cast<double>(size_of(type->dtype));
  for (const std::int64_t extent : type->shape)
    bytes *= static_cast<double>(extent == kSymbolic ? kAssumedExtent : extent);
  if (!is_small(type)) bytes += kBufferOverhead;
  for (int i = 1; i < depth; ++i) bytes *= kAssumedTrips;
  return static_cast<std::int64_t>(std::clamp(bytes, 1.0, kHighestCost));
}

class Residuals {
 public:
  Residuals(Sweeps& sweeps, Tapes& tapes) : sweeps_(sweeps), f_(sweeps.function), tapes_(tapes) {}

  void run(int depth) {
    find_scopes(sweeps_.forward, depth);
    for (const ValueId argument : sweeps_.backward.arguments) scopes_.erase(argument);
    choose_recomputed();
    if (hand_back_carries(sweeps_.forward)) choose_recomputed();
    settle(sweeps_.forward, sweeps_.backward);
  }

 private:
  // Where a forward value is defined.
  struct Scope {
    const Region* region;
    int depth;  // How many loops and calls may repeat it.
  };

  // The work on one region of the backward sweep.
  struct Settlement {
    const Region& forward;
    Substitution local;  // From a forward value to its popped or recomputed copy.
    Values kept;         // The values to push, one for each of `pops`.
    std::vector<OpId> pops;
    std::vector<OpId> ops;
  };

  void find_scopes(const Region& region, int depth) {
    for (const ValueId argument : region.arguments) scopes_[argument] = {&region, depth};
    for (const OpId id : region.ops) {
      const Op& op = f_[id];
      for (const ValueId result : op.results) scopes_[result] = {&region, depth};
      if (!sweeps_.mirrors.contains(id)) continue;
      for (const Region& inner : op.regions) find_scopes(inner, depth + (op.code == Opcode::Loop ? 1 : 0));
    }
  }

  int depth_of(ValueId value) const {
    const auto scope = scopes_.find(value);
    return scope == scopes_.end() ? 0 : scope->second.depth;
  }

  // Flow runs from the values that are needed, through cheap operations, to the values that only a tape can give.
  void choose_recomputed() {
    FlowNetwork network;
    std::unordered_map<ValueId, FlowNetwork::Node> nodes;  // Where flow enters a value. It leaves at the next node.
    Values pending;
    const auto need = [&](FlowNetwork::Node reader, ValueId value) {
      if (depth_of(value) == 0 || handed_back_.contains(value)) return;
      const auto [entry, added] = nodes.try_emplace(value);
      if (added) {
        entry->second = network.add_node();
        network.connect(entry->second, network.add_node(), cost_of_keeping(f_.type_of(value), depth_of(value)));
        pending.push_back(value);
      }
      network.connect(reader, entry->second);
    };
    for (const ValueId value : free_values(f_, sweeps_.backward)) need(FlowNetwork::kSource, value);
    while (!pending.empty()) {
      const ValueId value = pending.back();
      pending.pop_back();
      const FlowNetwork::Node leaving = nodes.at(value) + 1;
      if (const Op* op = producer(f_, value); op && is_cheap(f_, *op)) {
        for (const ValueId operand : op->operands) need(leaving, operand);
      } else {
        network.connect(leaving, FlowNetwork::kSink);
      }
    }
    const std::vector<bool> reached = network.cut();
    recomputed_.clear();
    for (const auto& [value, node] : nodes) {
      if (reached[node]) needed_.insert(value);
      if (reached[node + 1]) recomputed_.insert(value);
    }
  }

  // What a trip yields is the next trip's carry. If that is on a tape, the backward loop has just had it, and need
  // only hand it on: so `h = tanh(w @ h)` keeps one vector for each trip and not two.
  bool hand_back_carries(const Region& region) {
    for (const OpId id : region.ops) {
      if (!sweeps_.mirrors.contains(id)) continue;
      for (const Region& inner : f_[id].regions) hand_back_carries(inner);
      const Region& trip = f_[id].regions.empty() ? region : f_[id].regions[0];
      for (std::size_t i = 0; f_[id].code == Opcode::Loop && i < trip.arguments.size(); ++i) {
        const ValueId carry = trip.arguments[i];
        const ValueId next = trip.yields[i];
        const bool is_worthwhile = needed_.contains(carry) && needed_.contains(next) && producer(f_, next) &&
                                   scopes_.at(next).region == &trip && !handed_back_.contains(next);
        if (is_worthwhile && f_.type_of(carry) == f_.type_of(next) && f_.type_of(carry)->is_tensor() &&
            f_.type_of(carry)->is_static())
          hand_back(id, carry, next, scopes_.at(f_[id].results[0]));
      }
    }
    return !handed_back_.empty();
  }

  void hand_back(OpId loop, ValueId carry, ValueId next, Scope outside) {
    const Type* type = f_.type_of(carry);
    const ValueId last = add_result(f_, loop, type);
    scopes_[last] = outside;
    Values& results = f_[loop].results;
    std::iter_swap(results.end() - 2, results.end() - 1);  // The trip count stays last.
    Values& passed = test_in(f_, f_[loop]).operands;
    passed.insert(passed.end() - 1, carry);

    const OpId mirror = sweeps_.mirrors.at(loop);
    Region& trip = f_[mirror].regions[0];
    handed_back_[next] = trip.arguments.emplace_back(new_argument(f_, type));
    trip.yields.push_back(carry);
    f_[mirror].operands.push_back(last);
    test_in(f_, f_[mirror]).operands.push_back(trip.arguments.back());
    add_result(f_, mirror, type);
  }

  // Outside loops a value needs no tape. It is recomputed only if that spares the forward sweep from storing it.
  bool is_recomputed(ValueId value) const {
    if (depth_of(value) > 0) return recomputed_.contains(value);
    const Op* op = producer(f_, value);
    return op && is_cheap(f_, *op) && (sweeps_.coefficients.contains(value) || op->code == Opcode::Broadcast);
  }

  void settle(Region& forward, Region& backward) {
    for (const OpId id : forward.ops) {
      const auto mirror = sweeps_.mirrors.find(id);
      if (mirror == sweeps_.mirrors.end()) continue;
      for (std::size_t k = 0; k < f_[id].regions.size(); ++k) settle(f_[id].regions[k], f_[mirror->second].regions[k]);
    }

    Settlement settlement{forward};
    const auto bring = [&](ValueId& value) { value = in_scope(value, settlement); };
    std::size_t start = 0;  // Of what runs once for each push: in a loop, after the test.
    for (const OpId id : backward.ops) {
      for_each_use(f_, f_[id], bring);
      settlement.ops.push_back(id);
      if (f_[id].code == Opcode::Test) start = settlement.ops.size();
    }
    std::ranges::for_each(backward.yields, bring);
    settlement.ops.insert(settlement.ops.begin() + static_cast<std::ptrdiff_t>(start), settlement.pops.begin(),
                          settlement.pops.end());
    backward.ops = std::move(settlement.ops);
    tapes_.append_pushes(f_, forward, settlement.kept, settlement.pops);
  }

  ValueId in_scope(ValueId value, Settlement& settlement) {
    const auto scope = scopes_.find(value);
    if (scope == scopes_.end() || scope->second.region != &settlement.forward) return value;
    if (const auto handed = handed_back_.find(value); handed != handed_back_.end()) return handed->second;
    if (const auto known = settlement.local.find(value); known != settlement.local.end()) return known->second;
    if (is_recomputed(value)) {
      const Op& op = *producer(f_, value);
      Values operands;
      for (const ValueId operand : op.operands) operands.push_back(in_scope(operand, settlement));
      const OpId copy = new_op(f_, op.code, std::move(operands), {f_.type_of(value)}, op.attributes, op.location);
      settlement.ops.push_back(copy);
      return settlement.local[value] = f_[copy].results[0];
    }
    if (scope->second.depth == 0) return value;
    settlement.kept.push_back(value);
    settlement.pops.push_back(tapes_.new_pop(f_, f_.type_of(value)));
    return settlement.local[value] = f_[settlement.pops.back()].results[1];
  }

  Sweeps& sweeps_;
  Function& f_;
  Tapes& tapes_;
  std::unordered_map<ValueId, Scope> scopes_;
  std::unordered_set<ValueId> needed_;
  std::unordered_set<ValueId> recomputed_;
  Substitution handed_back_;  // To a carry of the backward loop.
};

void export_within(Sweeps& sweeps, const Region& region) {
  Function& f = sweeps.function;
  for (const OpId id : region.ops) {
    if (f[id].code != Opcode::If || !sweeps.mirrors.contains(id)) continue;
    std::vector<Region>& arms = f[id].regions;
    for (std::size_t k = 0; k < arms.size(); ++k) {
      export_within(sweeps, arms[k]);
      const std::unordered_set<OpId> local(arms[k].ops.begin(), arms[k].ops.end());
      Substitution exported;
      for_each_use(f, f[sweeps.mirrors.at(id)].regions[k], [&](ValueId& value) {
        if (!producer(f, value) || !local.contains(f[value].op)) return;
        const auto [entry, added] = exported.try_emplace(value);
        if (added) {
          const Type* type = f.type_of(value);
          entry->second = add_result(f, id, type);
          for (Region& arm : arms) arm.yields.push_back(&arm == &arms[k] ? value : new_undef(f, type));
        }
        value = entry->second;
      });
    }
  }
}

}  // namespace

void settle_residuals(Sweeps& sweeps, Tapes& tapes, bool may_repeat) {
  Residuals(sweeps, tapes).run(may_repeat ? 1 : 0);
}

void export_from_arms(Sweeps& sweeps) { export_within(sweeps, sweeps.forward); }

}  // namespace msc::grad
