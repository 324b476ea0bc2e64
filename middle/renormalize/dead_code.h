// Removes the operations, carries, results and parameters that no effect or result of the program needs. It marks what
// is live from those roots, so dead cycles go too, such as a carry that feeds only itself, or a tape that nothing
// reads:
//
//   n, tape = loop 0, undef (i, tape) {...; yield i + 1, push(tape, i)}   =>   n = loop 0 (i) {...; yield i + 1}
#pragma once

#include <span>

#include "middle/ir/ir.h"

namespace msc::renormalize {

// The first function keeps its signature. The others must be called only from the group.
// Returns whether an If or a Loop lost a result or a carry, which may leave more to simplify.
bool remove_dead_code(const ir::Module& module, std::span<ir::Function* const> group);

}  // namespace msc::renormalize
