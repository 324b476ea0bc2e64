// A graph over the values and operations of some functions. Liveness, activity and batching are each a
// reachability problem on it, so their fixed points over loops and recursion take linear time.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::renormalize {

// Visits each pair of values of which an If or a Loop copies the first to the second.
void for_each_copy(const ir::Function& function, const ir::Op& op, FunctionRef<void(ir::ValueId, ir::ValueId)> visit);

const ir::Op& test_of(const ir::Function& function, const ir::Op& loop);
ir::ValueId condition_of(const ir::Function& function, const ir::Op& control);  // Of an If or a Loop.

class Dataflow {
 public:
  using Node = std::uint32_t;
  using Marks = std::vector<std::uint64_t>;  // For each node, one bit for each of up to 64 independent problems.

  void include(const ir::Function& function);
  bool includes(const ir::Function& function) const { return first_node_.contains(&function); }

  Node node(const ir::Function& function, ir::ValueId value) const {
    return first_node_.at(&function) + static_cast<Node>(value);
  }
  Node node(const ir::Function& function, ir::OpId op) const {
    return first_node_.at(&function) + static_cast<Node>(function.values.size()) + static_cast<Node>(op);
  }

  void connect(Node from, Node to) { edges_.emplace_back(from, to); }
  // Connects the operands to the callee's parameters, and what the callee yields to the results.
  void connect_call(const ir::Function& caller, const ir::Op& call, const ir::Function& callee);

  Marks unmarked() const { return Marks(node_count_); }
  // Each adds every node's bits to the nodes that it reaches, along the edges or against them.
  void spread_forward(Marks& marks) const { spread(marks, false); }
  void spread_backward(Marks& marks) const { spread(marks, true); }

 private:
  void spread(Marks& marks, bool backward) const;

  std::unordered_map<const ir::Function*, Node> first_node_;
  Node node_count_ = 0;
  std::vector<std::pair<Node, Node>> edges_;
};

}  // namespace msc::renormalize
