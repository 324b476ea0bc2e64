// With fixed shapes an operation whose operands do not fit raises at once. With run-time shapes it traps when it runs,
// and it never runs if its result is unused, as when the program only asks for its shape or catches the error.
// This leaves the test in place of each such operation:
//
//   %3 = reshape %0, %1, 2      ->      %3 = eq (dim<0> %0), (mul %1, 2); check @ValueError %3
#pragma once

#include "middle/ir/ir.h"

namespace msc::specialize {

void check_unused_shapes(ir::Function& function);

}  // namespace msc::specialize
