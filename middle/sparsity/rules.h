// What a tensor primitive makes of values that are known only in part.
//
// A primitive that moves elements is its own rule, applied to the names of their sets. One that adds elements up
// unites those that its transpose would copy from one place. Any that has no rule here joins all to all.
#pragma once

#include "middle/ir/ir.h"
#include "middle/sparsity/values.h"

namespace msc::sparsity {

// It may move from the operands, and throws OpError where the primitive would trap.
Value apply(Domain& domain, const ir::Op& op, std::span<Value> operands);

}  // namespace msc::sparsity
