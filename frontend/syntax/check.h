// The rules of Python that its grammar leaves out: what may be assigned to, where `break`, `return`, `yield` and `*`
// may stand, and the order of parameters and arguments. The rules about scopes belong to the evaluator.
#pragma once

#include "frontend/syntax/ast.h"

namespace msc::syntax {

// Throws SyntaxError.
void check(const Tree& tree);

}  // namespace msc::syntax
