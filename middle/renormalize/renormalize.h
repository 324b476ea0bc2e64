// Brings IR of any stage to a small normal form, without changing a bit of its results or the order of its effects.
// `grad` also runs it after each derivative that it expands, which keeps high orders small. Each round is:
//
//   rebuild.h     inlines, folds, shares, and takes known branches
//   dead_code.h   removes what no result or effect needs
//   merge_ifs.h   joins branches on one condition
//   hoist.h       moves invariants out of loops
//
// testdata/golden/passes/renormalize*.ir show each step from text to text.
#pragma once

#include "middle/ir/ir.h"

namespace msc::renormalize {

// Every function, and what lies between them: unused parameters, results and functions go too.
void renormalize(ir::Module& module);

// One function, keeping its signature.
void renormalize(ir::Module& module, ir::Function& function);

}  // namespace msc::renormalize
