// The alternatives of a Choice often differ only in their Python types, so that using each appends the same operations.
// Those need no branch:
//
//   %y, %u = if %t { %1 = exp %x; yield %1, 0 } { %2 = exp %x; yield %2, 1 }      %y = exp %x, and %u is %t
#pragma once

#include "middle/ops/builder.h"

namespace msc::specialize {

// Whether the arms have the same operations, whatever they yield.
bool are_alike(const ir::Function& function, std::span<const ir::Region> arms);

// Appends the operations of such arms, and gives what an If of them would, as results of these types.
ir::Values run_once(ir::Builder& builder, ir::ValueId tag, std::span<const ir::Region> arms,
                    std::span<const ir::Type* const> types);

}  // namespace msc::specialize
