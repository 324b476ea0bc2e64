// Checks that a module is well formed, so that no pass need doubt its input.
#pragma once

#include "middle/ir/ir.h"

namespace msc::ir {

// Checks scopes, types and the signatures of regions and calls. Throws OpError, naming the function, the operation
// and the cause. A fault of a function's own, such as in what it yields, is placed at its item of `headers`, if any.
void verify(const Module& module, std::span<const Location* const> headers = {});

}  // namespace msc::ir
