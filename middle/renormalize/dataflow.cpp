#include "middle/renormalize/dataflow.h"

#include <numeric>

#include "middle/ir/walk.h"

namespace msc::renormalize {

using namespace ir;

const Op& test_of(const Function& function, const Op& loop) {
  return function[loop.regions[0].ops[test_position(function, loop)]];
}

ValueId condition_of(const Function& function, const Op& control) {
  return (control.code == Opcode::If ? control : test_of(function, control)).operands[0];
}

void for_each_copy(const Function& function, const Op& op, FunctionRef<void(ValueId, ValueId)> visit) {
  if (op.code == Opcode::If) {
    for (const Region& arm : op.regions)
      for (std::size_t i = 0; i < op.results.size(); ++i) visit(arm.yields[i], op.results[i]);
  } else if (op.code == Opcode::Loop) {
    const Region& trip = op.regions[0];
    for (std::size_t i = 0; i < trip.arguments.size(); ++i) {
      visit(op.operands[i], trip.arguments[i]);
      visit(trip.yields[i], trip.arguments[i]);
    }
    const Op& test = test_of(function, op);
    for (std::size_t i = 0; i < op.results.size(); ++i) visit(test.operands[i + 1], op.results[i]);
  }
}

void Dataflow::include(const Function& function) {
  if (first_node_.emplace(&function, node_count_).second)
    node_count_ += static_cast<Node>(function.values.size() + function.ops.size());
}

void Dataflow::connect_call(const Function& caller, const Op& call, const Function& callee) {
  for (std::size_t i = 0; i < call.operands.size(); ++i)
    connect(node(caller, call.operands[i]), node(callee, callee.body.arguments[i]));
  for (std::size_t i = 0; i < call.results.size(); ++i)
    connect(node(callee, callee.body.yields[i]), node(caller, call.results[i]));
}

void Dataflow::spread(Marks& marks, bool backward) const {
  // A counting sort puts the neighbours of node n at [first[n], first[n + 1]).
  std::vector<Node> first(node_count_ + 1);
  for (const auto& [from, to] : edges_) ++first[backward ? to : from];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Node> neighbours(edges_.size());
  for (const auto& [from, to] : edges_) neighbours[--first[backward ? to : from]] = backward ? from : to;

  std::vector<Node> pending;
  for (Node n = 0; n < node_count_; ++n)
    if (marks[n] != 0) pending.push_back(n);
  while (!pending.empty()) {
    const Node n = pending.back();
    pending.pop_back();
    for (Node i = first[n]; i < first[n + 1]; ++i) {
      const Node next = neighbours[i];
      if ((marks[n] & ~marks[next]) == 0) continue;
      marks[next] |= marks[n];
      pending.push_back(next);
    }
  }
}

}  // namespace msc::renormalize
