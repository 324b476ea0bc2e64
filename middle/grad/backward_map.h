// A Custom's backward region as a map B from cotangents to gradients, which is linear if it is a derivative at all.
#pragma once

#include "middle/grad/linearity.h"
#include "middle/ops/term.h"

namespace msc::grad {

using Positions = std::vector<std::size_t>;
using Terms = std::vector<ir::Term>;

// A function of a region's arguments and then of `captured`, which yields `yields` and prints nothing.
ir::Function& outline_silently(ir::Module& module, const ir::Function& source, const ir::Region& region,
                               const ir::Values& captured, const ir::Values& yields);

class BackwardMap {
 public:
  // From the cotangents of the results at `outputs` to the gradients of the operands at `inputs`.
  BackwardMap(ir::Module& module, const ir::Function& owner, const ir::Op& custom, Positions inputs, Positions outputs);

  const ir::Values& captured() const { return captured_; }

  // Forward mode: B's transpose, appended to the owner. Each direction has a tangent for each operand, and gets one for
  // each result. The code raises if B is not linear.
  std::vector<Terms> tangents(const ir::Module& module, ir::Builder& builder, const std::vector<Terms>& directions);

  // A `bprop` that iterates until its residual is small takes no step for a cotangent of 0, and so has the derivative 0
  // there. If B is linear, any other point serves as well, so the derivative by dy is taken at a probe p:
  //   B(stop(dy)) + B(retie(p, dy)) - B(p)
  // The function takes the region's arguments, its captures and the first term, and keeps that term's value.
  bool needs_shift(const ir::Module& module) const;
  ir::Function& shifted(ir::Module& module) const;

 private:
  class Instance;

  bool has_complex_values() const;

  const ir::Function& owner_;
  const ir::Op& op_;
  Positions inputs_;
  Positions outputs_;
  ir::Values captured_;
  const ir::Function* function_;
  Linearity linearity_;
};

}  // namespace msc::grad
