// How the functions that a differentiated one calls are split in two.
//
//   forward(parameters...) -> results...
//   backward(cotangents of the active results..., accumulators..., invariant parameters...)
//       -> cotangents of the active parameters...
//
// A parameter is invariant if recursion only hands it on. It then needs no tape, and if it is active its cotangent
// is added in place to an accumulator.
#pragma once

#include <deque>

#include "middle/grad/activity.h"

namespace msc::grad {

struct Callee {
  const ir::Function& source;
  ir::Function& forward;
  ir::Function& backward;
  std::vector<bool> invariant;  // By parameter.
};

class Callees {
 public:
  Callees(ir::Module& module, const Activity& activity);

  // Adds the two functions, still empty, the first time that a call asks.
  const Callee& of(const ir::Op& call);
  const std::deque<Callee>& all() const { return callees_; }

 private:
  ir::Module& module_;
  std::unordered_map<const ir::Function*, std::vector<bool>> invariant_;
  std::deque<Callee> callees_;
};

}  // namespace msc::grad
