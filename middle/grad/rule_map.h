// A Custom's rule as a map B from *seeds* to *images*, which is linear if it is a derivative at all. A backward rule
// maps the results' cotangents to the operands' gradients, and a tangent rule the operands' tangents to the results'.
#pragma once

#include "middle/grad/linearity.h"
#include "middle/ops/term.h"

namespace msc::grad {

using Positions = std::vector<std::size_t>;
using Terms = std::vector<ir::Term>;

// A function of a region's arguments and then of `captured`, which yields `yields` and prints nothing.
ir::Function& outline_silently(ir::Module& module, const ir::Function& source, const ir::Region& region,
                               const ir::Values& captured, const ir::Values& yields);

class RuleMap {
 public:
  // Between the operands at `inputs` and the results at `outputs`.
  RuleMap(ir::Module& module, const ir::Function& owner, const ir::Op& custom, Positions inputs, Positions outputs);

  const ir::Values& captured() const { return captured_; }

  // These two are B's transpose, which serves the mode that the rule was not written for. It raises if B is not linear.
  // For a backward rule it is appended to the owner. Each direction has a tangent for each operand, and gets one for
  // each result.
  std::vector<Terms> tangents(const ir::Module& module, ir::Builder& builder,
                              const std::vector<Terms>& directions) const;
  // For a tangent rule it is a function of the operands, the results, their cotangents and the captures.
  ir::Function& backward(ir::Module& module) const;

  // A `bprop` that iterates until its residual is small takes no step for a cotangent of 0, and so has the derivative 0
  // there. If B is linear, any other point serves as well, so the derivative by dy is taken at a probe p:
  //   B(stop(dy)) + B(retie(p, dy)) - B(p)
  // The function takes the region's arguments, its captures and the first term, and keeps that term's value.
  bool needs_shift(const ir::Module& module) const;
  ir::Function& shifted(ir::Module& module) const;

 private:
  class Instance;

  bool has_complex_values() const;
  std::vector<Terms> transposed(const ir::Module& module, Instance instance,
                                const std::vector<Terms>& directions) const;

  const ir::Function& owner_;
  const ir::Op& op_;
  bool is_forward_ = op_.attributes.purpose == ir::Purpose::Tangent;
  Positions seeds_;
  Positions images_;
  ir::Values captured_;
  const ir::Function* function_;
  Linearity linearity_;
};

}  // namespace msc::grad
