// The first step of fusion: which operations are copied into every kernel that uses them, and so never reach memory.
// Views are, and so is elementwise work that has one user or is cheaper to repeat than to store. Each of the
// others is computed once, by one kernel.
#pragma once

#include <vector>

#include "middle/fuse/roles.h"

namespace msc::fuse {

struct Placement {
  Role role = Role::Opaque;  // Product also for what a product writes through: a Transpose, an Add.
  bool dead = false;
  bool inlined = false;
  bool alone = false;  // Shares no kernel: it reads a tensor that a later operation should update in place.
};

// By operation.
std::vector<Placement> choose_inlining(const ir::Function& function, Sizes& sizes);

}  // namespace msc::fuse
