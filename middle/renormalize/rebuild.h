// Copies a function through a Builder, which infers types again, folds and shares. On the way it inlines calls,
// takes branches whose tag is known, and bypasses the results, carries and extents that control flow leaves unchanged.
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
