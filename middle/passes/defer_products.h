// Turns the many thin products that a loop or a recursion adds to one matrix, as a weight's gradient is summed, into a
// few deep ones, which run far faster. Their factors wait as rows of two buffers of fixed size, so memory does not grow
// with the trips:
//
//   loop (sum) {                                  loop (sum, left, right, rows) {
//                                                   left[rows:] = x;  right[rows:] = dy;  rows += len(x)
//     sum = sum + matmul(transpose(x), dy)   =>     if rows == len(left):
//                                                     sum, rows = sum + matmul(transpose(left), right), 0
//   }                                             }
//
// Where the sum is read, the product of the rows that still wait is added. Only the order of the additions changes.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Takes derivative-free IR. Returns whether it changed, and so needs renormalizing.
bool defer_products(ir::Module& module);

}  // namespace msc::passes
