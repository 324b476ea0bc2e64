// Decides which of the roots of inlining.h share a kernel, and the order in which kernels and everything else then run.
// Two share one if they loop over the same elements, and whatever passes between them stays within one element or one
// row, a row being the elements that a reduction over trailing axes folds into one.
//
//   %3 = exp (mul %0, 2.0)              group 1
//   %4 = sum<1> %3                      group 1: it reads %3 element by element
//   %6 = div %3, (broadcast %4)         group 1: each row reads its own sum
//   %8 = add %6, (transpose<1,0> %6)    group 2: it reads other rows of %6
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
