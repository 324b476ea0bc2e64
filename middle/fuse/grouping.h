// The second step of fusion: which of the operations that are computed once share a kernel, and the order in which
// kernels and everything else then run. Two share one if they loop over the same elements, and whatever passes
// between them stays within one element or one row.
#pragma once

#include <span>
#include <vector>

#include "middle/fuse/inlining.h"

namespace msc::fuse {

// The members of a kernel in program order, or one operation that stays outside.
using Group = std::vector<ir::OpId>;

// Takes a run of operations with no effect or control flow among them.
std::vector<Group> form_groups(const ir::Function& function, std::span<const ir::OpId> ops,
                               const std::vector<Placement>& placements, Sizes& sizes);

}  // namespace msc::fuse
