// Copies a function through a Builder, which infers types again, folds constants and shares equal operations. On the
// way it inlines calls that do not recurse, takes branches whose tag is known, and bypasses what control flow leaves
// unchanged: a result that every arm yields alike, a carry that no trip changes, and the extents of either.
//
//   a, b = if c { yield x, 1.0 } { yield x, 2.0 }                   b = select c, 2.0, 1.0             # a is x.
//   y, j = loop v, k (v: float32[?], k) {...; yield sin(v), k}  =>  y = loop v (v: float32[3]) {...}   # j is k.
#pragma once

#include <map>

#include "middle/ir/ir.h"

namespace msc::renormalize {

// The symbolic extents of carries and results that equal a value from outside, which a Builder cannot trace.
using KnownExtents = std::map<std::pair<ir::ValueId, std::size_t>, ir::ValueId>;

struct RebuildOptions {
  bool erase_markers = false;  // StopGradient, Retie and Custom, which mean nothing once all derivatives are taken.
  KnownExtents* known_extents = nullptr;  // Filled in, for the rebuilt function.
};

// Returns whether control flow changed, so that another round may find more.
bool rebuild(const ir::Module& module, ir::Function& function, const RebuildOptions& options = {});

}  // namespace msc::renormalize
