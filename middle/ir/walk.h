// Ways to read a function that every pass needs.
#pragma once

#include <optional>

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::ir {

// Visits each operation of a region and of the regions inside it, in order, an owner before its regions.
void walk(const Function& function, const Region& region, FunctionRef<void(OpId, const Op&)> visit);

// The values that a region, or all the regions of an operation, read from outside, in order of first use.
// Constants and undefs are left out.
Values free_values(const Function& function, const Region& region);
Values captured_values(const Function& function, const Op& op);

std::size_t count_ops(const Function& function, const Region& region);
std::size_t count_ops(const Module& module);

// Whether the module looks for Ctrl-C itself, so that a back end must not abandon a run for it.
bool has_polls(const Module& module);

// The operation that made a value, or null for an argument, constant or undef.
const Op* producer(const Function& function, ValueId value);
const Op* producer(const Function& function, ValueId value, Opcode code);  // Null unless it has that opcode.

// The position of a Loop's Test in its region: the head comes before it and the body after.
std::size_t test_position(const Function& function, const Op& loop);

std::vector<const Type*> types_of(const Function& function, std::span<const ValueId> values);

}  // namespace msc::ir
