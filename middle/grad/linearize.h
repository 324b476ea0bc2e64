// Copies a function as the forward sweep, and applies the first-order rules on the way. What they emit falls in two:
// coefficients, which join the forward sweep, and operations that are linear in the tangents, which are set aside to be
// transposed. Tangents are never computed, so those of parameters, carries and results are bare placeholders.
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
// see heads.h.
LinearFunction linearize(const ir::Function& source, const renormalize::KnownExtents& known_extents,
                         const Activity& activity, Callees& callees, ir::Builder& builder, Sweeps& sweeps);

}  // namespace msc::grad
