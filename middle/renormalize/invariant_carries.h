// Finds the arguments of loops that every trip yields unchanged, even by way of inner loops and branches.
#pragma once

#include <unordered_set>

#include "middle/ir/ir.h"

namespace msc::renormalize {

std::unordered_set<ir::ValueId> invariant_carries(const ir::Function& function);

}  // namespace msc::renormalize
