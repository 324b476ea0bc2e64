// Joins an If to an earlier one on the same tag, so that each arm of the second sees what that arm of the first
// computed, and values that only the second reads no longer pass through a join.
//
//   v = if c {A; yield a} {B; yield b}       =>   v, w = if c {A; C(a); yield a, x} {B; D(b); yield b, y}
//   w = if c {C(v); yield x} {D(v); yield y}
#pragma once

#include "middle/ir/ir.h"

namespace msc::renormalize {

// Returns whether any were joined.
bool merge_ifs(ir::Function& function);

}  // namespace msc::renormalize
