// A function that transposes a matrix which its recursion only hands on gets the transpose as one more parameter, so
// that a weight is laid out for its products once, and not in every call.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Returns whether the module changed, and so needs renormalizing.
bool hoist_transposes(ir::Module& module);

}  // namespace msc::passes
