// Lambda lifting. An outlined function is built as a region of its caller, so that it can use any value in scope. This
// makes it an IR function, whose calls pass what it captured.
#pragma once

#include <deque>

#include "middle/ir/ir.h"

namespace msc::specialize {

struct OutlinedFunction {
  std::string name;
  ir::Region body;
  std::vector<const ir::Type*> result_types;
  bool no_inline = false;
  ir::Values captures;  // They follow the arguments.
};

// Distinct in the process, since a pullback takes its functions along to other modules.
std::string unique_name(const std::string& stem);

// The functions that `root`, a region of `function`, calls, directly or not. It completes the operands of those calls.
// `whole` has functions that need no lifting. Escapes if a callee is in neither list.
std::deque<ir::Function> lift_functions(ir::Function& function, const ir::Region& root,
                                        std::vector<OutlinedFunction>& outlined, const std::deque<ir::Function>& whole);

// A function of the region's arguments and then of `captures`.
ir::Function function_of(const ir::Function& source, const ir::Region& region, std::span<const ir::ValueId> captures);

}  // namespace msc::specialize
