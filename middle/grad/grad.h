// The grad pass: replaces every Grad, Jvp, Map and Custom by the ordinary operations that compute it.
// docs/differentiation.md describes the method, and has a map of this folder.
//
// A value's tangent is its derivative along a direction of the inputs, and its cotangent is the gradient of the outputs
// by it. A seed is a tangent or a cotangent that the caller supplies. `aux` are the results that are not
// differentiated.
#pragma once

#include <cstdint>
#include <optional>

#include "middle/ir/ir.h"

namespace msc::grad {

struct Options {
  bool force_reverse = false;               // Never trade a reverse sweep for a forward one.
  std::optional<std::int64_t> tape_budget;  // In bytes. A loop that needs more is replayed; see replay.h.
};

// Also removes StopGradient and Retie, which then mean nothing. Throws ir::OpError for what has no derivative.
void expand_transformations(ir::Module& module, const Options& options = {});

// The dtype that a Grad over `region` should declare for an argument's gradient: the argument's own, but float32
// for an integer that reaches a division cast.
ir::DType gradient_dtype(const ir::Function& function, const ir::Region& region, std::size_t argument);

}  // namespace msc::grad
