// Turns many thin products that a loop or a recursion adds to one matrix, as a weight's gradient is summed, into a few
// deep ones. Their factors are collected as rows of two buffers of fixed size, so memory does not grow with the trips:
//
//   sum = sum + matmul(transpose(x), dy)
//
// becomes
//
//   left[rows:] = x;  right[rows:] = dy;  rows += len(x)
//   if rows == len(left):  sum, rows = sum + matmul(transpose(left), right), 0
//
// and what remains in the buffers is added where the sum is read. Only the order of a product's additions changes.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Takes derivative-free IR. Returns whether it changed, and so needs renormalizing.
bool defer_products(ir::Module& module);

}  // namespace msc::passes
