// The Draw operation, which has two results and so is no row of the ordinary kind:
//
//   %next: uint64[8], %z: float64[3] = draw<0,0> @gamma %state, 2.5, 3
//
// It is pure. The order of draws is that of the chain of states, so passes treat it like any other value: an unused
// chain is dead code, reverse mode tapes the values, and a replayed loop draws the same ones again.
#pragma once

#include <array>

#include "middle/ops/primitive.h"
#include "middle/tensor/random/draw.h"

namespace msc::ir {

Attributes draw_attributes(const random::Method& method);
random::Method method_of(const Attributes& draw);  // Throws OpError if they name none.

// The types of the next state and of the values. Throws OpError unless each parameter has the distribution's dtype, and
// rank 0 or the values' shape.
std::array<const Type*, 2> infer_draw(const Function& function, std::span<const ValueId> operands,
                                      const Attributes& attributes);

// It moves from the state, and advances that in place if nothing else shares it.
std::array<Tensor, 2> evaluate_draw(std::span<Tensor> operands, const Attributes& attributes);
// To fill in the values, from parameters that are known to fit them.
random::Request request_for(std::span<const Tensor> parameters, Tensor& values);

ExtentFormula extent_of_draw(const Function& function, const Op& op, std::size_t axis);

}  // namespace msc::ir
