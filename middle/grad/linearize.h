// The first step of reverse mode. It takes a function, and gives its forward sweep and a list of linear steps.
//
// It copies each operation, and applies the row's first-order rule to the active ones. What a rule emits falls in two:
// coefficients, which depend on no tangent and join the forward sweep, and operations that are linear in the tangents,
// which are set aside for transpose.h.
//
//   source            forward sweep                   linear steps
//   %1 = sin %0       %1 = sin %0                     %d1 = mul %d0, %c
//   %2 = mul %1, %0   %c = cos %0  (a coefficient)    %d2 = add (mul %d1, %0), (mul %1, %d0)
//                     %2 = mul %1, %0
//
// The steps never run, so the tangents of parameters, carries and results are bare placeholders, as %d0 is. Each active
// loop also gains a carry that counts its trips.
#pragma once

#include <optional>

#include "middle/grad/callees.h"
#include "middle/grad/sweeps.h"
#include "middle/renormalize/rebuild.h"

namespace msc::grad {

using Tangents = std::vector<std::optional<ir::ValueId>>;  // None is zero.

struct LinearRegion;

// A linear primitive, or the forward sweep's If, Loop, Call, Custom, Push or Pop with the tangents that cross it.
struct LinearStep {
  ir::OpId op;
  Tangents operands;
  Tangents results;  // For a Loop, of each carry at the exit.
  std::vector<LinearRegion> regions;
  ir::Values captured;  // The tangents that its regions read from outside.
  const Callee* callee = nullptr;
};

struct LinearRegion {
  Tangents arguments;
  std::vector<LinearStep> steps;
  Tangents yields;
};

struct LinearFunction {
  LinearRegion body;
  std::unordered_set<ir::ValueId> tangents;
  std::unordered_map<ir::ValueId, ir::Values> extents;  // Of each symbolic tensor that a step reads or makes.
};

// Fills in the forward sweep, through a Builder of its function. Every active loop must have a plain head;
// see loop_heads.h.
LinearFunction linearize(const ir::Function& source, const renormalize::KnownExtents& known_extents,
                         const Activity& activity, Callees& callees, ir::Builder& builder, Sweeps& sweeps);

}  // namespace msc::grad
