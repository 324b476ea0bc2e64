// Finds the loop carries that never change, even where they pass through inner loops and branches.
#pragma once

#include <unordered_set>

#include "middle/ir/ir.h"

namespace msc::renormalize {

std::unordered_set<ir::ValueId> invariant_carries(const ir::Function& function);

}  // namespace msc::renormalize
