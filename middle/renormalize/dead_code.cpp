#include "middle/renormalize/dead_code.h"

#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/dataflow.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// Erases the items, from `first` on, whose flag is false.
template <class T>
void keep_only(std::vector<T>& items, const std::vector<bool>& keep, std::size_t first = 0) {
  std::size_t kept = first;
  for (std::size_t i = 0; i < keep.size(); ++i)
    if (keep[i]) items[kept++] = items[first + i];
  items.resize(kept);
}

// In its graph, an edge from a to b says that b needs a. Liveness spreads against the edges.
class DeadCode {
 public:
  DeadCode(const Module& module, std::span<Function* const> group) : module_(module), group_(group) {
    for (const Function* function : group) graph_.include(*function);
    live_ = graph_.unmarked();
  }

  bool run() {
    keep_signature(*group_[0]);
    for (const Function* function : group_)
      for (const OpId id : function->body.ops) add_edges(*function, id);
    graph_.spread_backward(live_);

    for (const Function* function : group_)
      signatures_[function] = {liveness(*function, function->body.arguments),
                               std::vector<bool>(function->body.yields.size())};
    for (const Function* function : group_) find_used_results(*function);
    for (Function* function : group_) sweep(*function);
    return narrowed_;
  }

 private:
  struct Signature {
    std::vector<bool> parameters;
    std::vector<bool> results;
  };

  void keep_signature(const Function& function) {
    for (const ValueId value : function.body.arguments) live_[graph_.node(function, value)] = 1;
    for (const ValueId value : function.body.yields) live_[graph_.node(function, value)] = 1;
  }

  bool has_effects(const Function& callee) {
    const auto [entry, added] = effectful_.try_emplace(&callee);
    if (added) entry->second = may_run(module_, callee, is_effect);
    return entry->second;
  }

  void add_edges(const Function& f, OpId id) {
    const Op& op = f[id];
    const Dataflow::Node self = graph_.node(f, id);
    const auto needs = [&](ValueId value) { graph_.connect(graph_.node(f, value), self); };
    const Function* callee = callee_of(module_, op);

    if (is_effect(op) || (callee && has_effects(*callee))) live_[self] = 1;
    for (const ValueId result : op.results) graph_.connect(self, graph_.node(f, result));
    for (const Region& region : op.regions) {
      for (const OpId inner : region.ops) {
        graph_.connect(self, graph_.node(f, inner));
        if (f[inner].code == Opcode::Test) {
          graph_.connect(graph_.node(f, inner), self);
          needs(f[inner].operands[0]);
        } else {
          add_edges(f, inner);
        }
      }
    }

    if (op.code == Opcode::If || op.code == Opcode::Loop) {
      if (op.code == Opcode::If) needs(op.operands[0]);
      for_each_copy(f, op, [&](ValueId from, ValueId to) { graph_.connect(graph_.node(f, from), graph_.node(f, to)); });
    } else if (op.code == Opcode::Call && graph_.includes(*callee) && callee != group_[0]) {
      graph_.connect_call(f, op, *callee);
    } else {
      for (const ValueId operand : op.operands) needs(operand);
      for (const Region& region : op.regions)
        for (const ValueId yield : region.yields) needs(yield);
    }
  }

  std::vector<bool> liveness(const Function& f, const Values& values) const {
    std::vector<bool> live;
    live.reserve(values.size());
    for (const ValueId value : values) live.push_back(live_[graph_.node(f, value)] != 0);
    return live;
  }

  // A function keeps a result that any call uses.
  void find_used_results(const Function& f) {
    if (&f == group_[0]) signatures_[&f].results.assign(f.body.yields.size(), true);
    if (group_.size() == 1) return;
    walk(f, f.body, [&](OpId, const Op& op) {
      if (op.code != Opcode::Call) return;
      const auto signature = signatures_.find(callee_of(module_, op));
      if (signature == signatures_.end()) return;
      std::vector<bool>& used = signature->second.results;
      for (std::size_t i = 0; i < used.size(); ++i) used[i] = used[i] || live_[graph_.node(f, op.results[i])] != 0;
    });
  }

  void sweep(Function& f) {
    sweep(f, f.body);
    const Signature& signature = signatures_[&f];
    keep_only(f.body.arguments, signature.parameters);
    keep_only(f.body.yields, signature.results);
    keep_only(f.result_types, signature.results);
  }

  void sweep(Function& f, Region& region) {
    std::erase_if(region.ops, [&](OpId id) { return live_[graph_.node(f, id)] == 0; });
    for (const OpId id : region.ops) {
      Op& op = f[id];
      for (Region& inner : op.regions) sweep(f, inner);
      if (op.code == Opcode::If || op.code == Opcode::Loop) {
        narrow(f, op);
      } else if (op.code == Opcode::Call) {
        const auto signature = signatures_.find(callee_of(module_, op));
        if (signature == signatures_.end()) continue;
        keep_only(op.operands, signature->second.parameters);
        keep_only(op.results, signature->second.results);
      }
    }
  }

  void narrow(Function& f, Op& op) {
    const std::size_t width = op.operands.size() + op.results.size();
    const std::vector<bool> results = liveness(f, op.results);
    keep_only(op.results, results);
    if (op.code == Opcode::If) {
      for (Region& arm : op.regions) keep_only(arm.yields, results);
    } else {
      Region& trip = op.regions[0];
      keep_only(f[trip.ops[test_position(f, op)]].operands, results, 1);
      const std::vector<bool> carries = liveness(f, trip.arguments);
      for (Values* values : {&op.operands, &trip.arguments, &trip.yields}) keep_only(*values, carries);
    }
    narrowed_ |= op.operands.size() + op.results.size() != width;
  }

  const Module& module_;
  std::span<Function* const> group_;
  Dataflow graph_;
  Dataflow::Marks live_;
  std::unordered_map<const Function*, bool> effectful_;
  std::unordered_map<const Function*, Signature> signatures_;
  bool narrowed_ = false;
};

}  // namespace

bool remove_dead_code(const Module& module, std::span<Function* const> group) { return DeadCode(module, group).run(); }

}  // namespace msc::renormalize
