// Makes storage and its ownership explicit, so that an executor only translates operations.
//
// In: fused IR, or unfused IR for the reference executor, in which tensors are values with no storage.
// Out: the same operations, with `frame_slot`, `alloc`, `reuse` or `make_unique` to give each result of a kernel its
// storage, and with `retain` and `release` so that each reference is consumed exactly once on every path.
//
//   function f(%x, %y) {                  function f(%x, %y) {
//                                           %b = reuse %x                       # The kernel may overwrite %x.
//     %z = kernel { ... add %x, %y }        %z = kernel %b { ... add %x, %y }
//                                           release %x, %y
//                                           %w = retain %z                      # Each yield consumes a reference.
//     yield %z, %z                          yield %w, %z
//   }                                     }
//
// conventions.h says which values are counted, and which uses consume them. A failure needs no operations: the executor
// frees all the buffers of a run that ends early.
#pragma once

#include "middle/ir/ir.h"
#include "middle/ir/target.h"

namespace msc::bufferize {

void bufferize(ir::Module& module, ir::Target target);

// Throws ir::OpError if a reference leaks, or is used after it has been consumed. The module has passed ir::verify.
void verify_ownership(const ir::Module& module, ir::Target target);

// Undoes bufferize and fuse, so that saved IR of any stage can start again from the first pass.
void erase(ir::Module& module);

}  // namespace msc::bufferize
