// The second step of reverse mode. It takes the linear steps of linearize.h, and emits the backward sweep: each step's
// transpose, from the last to the first, adds to the cotangents of the step's operands.
//
//   linear steps, with %x a forward value      backward sweep
//   %dy = loop %d0 (%dx) {                     %g0 = loop %trips, %gy (%left, %g) {
//     %1 = mul %dx, %x                           test (lt 0, %left), %g
//     yield (add %1, %1)                         yield (sub %left, 1), (mul %x, (add %g, %g))
//   }                                          }
//
// An If becomes an If on the same tag. The cotangents of what a region captures go through it as accumulators, so
// reading one element costs one addition in place. Forward values such as %x are not yet in scope; residuals.h brings
// them there.
#pragma once

#include <unordered_set>

#include "middle/grad/linearize.h"
#include "middle/ops/term.h"

namespace msc::grad {

class Transposer {
 public:
  // Appends to the Builder's open region.
  Transposer(const LinearFunction& linear, const Activity& activity, ir::Builder& builder, Sweeps& sweeps)
      : linear_(linear), activity_(activity), b_(builder), f_(builder.function()), sweeps_(sweeps) {}

  // To the sum that is kept for that tangent. A masked cotangent is zero at the elements that the program discarded.
  void add(std::optional<ir::ValueId> tangent, ir::Term cotangent, bool is_masked = false);
  void run(const LinearRegion& region);
  ir::ValueId total(ir::ValueId tangent);  // That sum, as a tensor of zeros if nothing was added.

 private:
  class Context;

  ir::Term cotangent(std::optional<ir::ValueId> tangent) const;
  ir::Values extents(ir::ValueId value);
  ir::ValueId zeros(const ir::Type* type, ir::ValueId like);
  ir::ValueId total_as(ir::ValueId tangent, const ir::Type* type);
  const ir::Op* reshape_behind(ir::ValueId tangent) const;

  void transpose(const LinearStep& step);
  void transpose_if(const LinearStep& step);
  void transpose_loop(const LinearStep& step);
  void transpose_call(const LinearStep& step);
  void transpose_custom(const LinearStep& step);
  void transpose_push(const LinearStep& step);
  void transpose_pop(const LinearStep& step);

  const LinearFunction& linear_;
  const Activity& activity_;
  ir::Builder& b_;
  ir::Function& f_;
  Sweeps& sweeps_;
  std::unordered_map<ir::ValueId, ir::Term> cotangents_;
  std::unordered_set<ir::ValueId> unmasked_;  // The tangents that have received a cotangent that is not masked.
  const LinearRegion* region_ = nullptr;
};

}  // namespace msc::grad
