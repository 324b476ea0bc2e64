// Runs the linear steps of a function backwards, as the backward sweep.
//
// An If becomes an If on the same tag, and a loop one that counts its trips down. The cotangents of what a region
// captures go through it as accumulators, so reading one element costs one addition in place.
#pragma once

#include "middle/grad/linearize.h"
#include "middle/ops/term.h"

namespace msc::grad {

class Transposer {
 public:
  // Appends to the Builder's open region.
  Transposer(const LinearFunction& linear, const Activity& activity, ir::Builder& builder, Sweeps& sweeps)
      : linear_(linear), activity_(activity), b_(builder), f_(builder.function()), sweeps_(sweeps) {}

  void add(std::optional<ir::ValueId> tangent, ir::Term cotangent);
  void run(const LinearRegion& region);
  ir::ValueId total(ir::ValueId tangent);  // With zeros made real.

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
  const LinearRegion* region_ = nullptr;
};

}  // namespace msc::grad
