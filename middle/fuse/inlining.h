// Decides which operations are copied into every kernel that uses them, and so never reach memory. It takes a function,
// and gives a Placement for each operation. Views are inlined, and so is elementwise work that has one user or is
// cheaper to repeat than to store. Each of the others is a root: it is computed once, by one kernel.
//
//   %1 = broadcast 2.0, 2, 3    inlined: a view
//   %2 = mul %0, %1             inlined: it has one user
//   %3 = exp %2                 a root: it has two users, and is costly
//   %4 = sum<1> %3              a root: a reduction
//   %5 = broadcast %4, 2, 3     inlined: a view
//   %6 = div %3, %5             a root: the function yields it
#pragma once

#include <vector>

#include "middle/fuse/roles.h"

namespace msc::fuse {

struct Placement {
  Role role = Role::Opaque;  // Product also for a Transpose or an Add that a product's kernel performs.
  bool dead = false;
  bool inlined = false;
  bool alone = false;  // Shares no kernel: it reads a tensor that a later operation should update in place.
};

// By operation.
std::vector<Placement> choose_inlining(const ir::Function& function, Sizes& sizes);

}  // namespace msc::fuse
