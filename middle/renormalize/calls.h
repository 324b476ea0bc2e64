// The call graph: which functions are reachable or recursive, and what running one may do.
#pragma once

#include <vector>

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::renormalize {

// The function that a Call names, or a transformation whose region was outlined. Null for other operations.
const ir::Function* callee_of(const ir::Module& module, const ir::Op& op);

// The root, then every function that it may run, in the order found.
std::vector<const ir::Function*> reachable_functions(const ir::Module& module, const ir::Function& root);

void remove_unreachable_functions(ir::Module& module);

bool is_recursive(const ir::Module& module, const ir::Function& function);

// Whether running a function, or an operation of it, may run any operation that passes the test.
using OpTest = FunctionRef<bool(const ir::Op&)>;
bool may_run(const ir::Module& module, const ir::Function& function, OpTest test);
bool may_run(const ir::Module& module, const ir::Function& function, const ir::Op& op, OpTest test);

// Whether the operation itself does what would be noticed if it ran twice.
inline constexpr auto is_visible = [](const ir::Op& op) {
  return op.code == ir::Opcode::Print || op.code == ir::Opcode::HostCall || op.code == ir::Opcode::Poll;
};
inline constexpr auto is_effect = [](const ir::Op& op) {
  return is_visible(op) || op.code == ir::Opcode::Raise || op.code == ir::Opcode::Check;
};

}  // namespace msc::renormalize
