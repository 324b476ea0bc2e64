// Lays a weight out for its products once for a whole recursion, and not in every call. A function that transposes a
// matrix which it hands on to itself unchanged gets the transpose as one more parameter:
//
//   function main(h, w) { call @f h, w }          function main(h, w) { t = transpose w; call @f h, w, t }
//   function f(h, w) {                            function f(h, w, t) {
//     t = transpose w                       =>
//     call @f (matmul h, t), w                      call @f (matmul h, t), w, t
//   }                                             }
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Returns whether the module changed, and so needs renormalizing.
bool hoist_transposes(ir::Module& module);

}  // namespace msc::passes
