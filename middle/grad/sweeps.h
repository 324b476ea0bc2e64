// What the steps of reverse mode hand to each other.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "middle/ir/ir.h"

namespace msc::grad {

// The two sweeps over one function. Both lie in its arenas, and neither is its body yet. Until the residuals are
// settled, the backward one reads values of the forward one freely, whatever region they are in.
struct Sweeps {
  ir::Function function;
  ir::Region forward;
  ir::Region backward;

  // The backward If, Loop or Call that reverses a forward one. Their regions correspond in order. A forward loop's
  // last carry and last result count its trips, and that count is the backward loop's first operand.
  std::unordered_map<ir::OpId, ir::OpId> mirrors;
  std::unordered_set<ir::ValueId> coefficients;  // What derivative rules added to the forward sweep.
};

}  // namespace msc::grad
