#include "middle/renormalize/invariant_carries.h"

#include <algorithm>
#include <unordered_map>

#include "middle/renormalize/dataflow.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// Works from the inside out, recording which values are mere copies of which.
class Copies {
 public:
  explicit Copies(const Function& function) : function_(function) {}

  void scan(const Region& region) {
    for (const OpId id : region.ops) {
      const Op& op = function_[id];
      for (const Region& inner : op.regions) scan(inner);
      if (op.code == Opcode::If) scan_if(op);
      if (op.code == Opcode::Loop) scan_loop(op);
    }
  }

  std::unordered_set<ValueId> invariant;

 private:
  ValueId origin(ValueId value) const {
    for (auto found = copies_.find(value); found != copies_.end(); found = copies_.find(value)) value = found->second;
    return value;
  }

  void scan_if(const Op& op) {
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      const ValueId first = origin(op.regions[0].yields[i]);
      if (std::ranges::all_of(op.regions, [&](const Region& arm) { return origin(arm.yields[i]) == first; }))
        copies_[op.results[i]] = first;
    }
  }

  void scan_loop(const Op& op) {
    const Region& trip = op.regions[0];
    for (std::size_t i = 0; i < trip.arguments.size(); ++i) {
      const ValueId next = origin(trip.yields[i]);
      if (next != trip.arguments[i] && next != origin(op.operands[i])) continue;
      invariant.insert(trip.arguments[i]);
      copies_[trip.arguments[i]] = op.operands[i];
    }
    // A result is a copy of what the Test passes out. If that was computed in the loop, it equals no value outside.
    const Op& test = test_of(function_, op);
    for (std::size_t i = 0; i < op.results.size(); ++i) copies_[op.results[i]] = test.operands[i + 1];
  }

  const Function& function_;
  std::unordered_map<ValueId, ValueId> copies_;
};

}  // namespace

std::unordered_set<ValueId> invariant_carries(const Function& function) {
  Copies copies(function);
  copies.scan(function.body);
  return std::move(copies.invariant);
}

}  // namespace msc::renormalize
