// Keeps the errors of operations that dead-code removal will delete. With static shapes, an operation whose operands do
// not fit raises while it is specialized. With symbolic ones it traps when it runs, and it never runs if the program
// only asks for its shape, or only catches the error. So its conditions are left in front of it, as a Check:
//
//   %2 = reshape %0, %1, 2      ->      %3 = le 0, %1
//                                       %4 = eq (dim<0> %0), (mul %1, 2)
//                                       check @ValueError (and %3, %4)
//                                       %2 = reshape %0, %1, 2
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

void check_unused_shapes(ir::Module& module);

}  // namespace msc::passes
