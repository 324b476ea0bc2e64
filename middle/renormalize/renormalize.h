// Brings IR to a small normal form. It runs after each derivative is expanded, which keeps high orders small.
#pragma once

#include "middle/ir/ir.h"

namespace msc::renormalize {

// Every function, and what lies between them: unused parameters, results and functions go too.
void renormalize(ir::Module& module);

// One function, keeping its signature.
void renormalize(ir::Module& module, ir::Function& function);

}  // namespace msc::renormalize
