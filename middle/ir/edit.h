// Changes to a function that is already built. Unlike a Builder, these infer no type, and fold and share nothing.
#pragma once

#include <unordered_map>
#include <vector>

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::ir {

// An argument or an operation belongs to no region until the caller puts it in one.
ValueId new_argument(Function& function, const Type* type);
ValueId new_undef(Function& function, const Type* type);
ValueId new_constant(Function& function, const Tensor& constant);
ValueId new_index(Function& function, std::int64_t value);  // An int64 constant.
OpId new_op(Function& function, Opcode code, Values operands, const std::vector<const Type*>& results,
            Attributes attributes = {}, const Location* location = nullptr);

ValueId add_result(Function& function, OpId op, const Type* type);

bool is_literal(const Function& function, ValueId value);  // A constant or an undef.

// Visits every operand and yield, in the regions inside too.
void for_each_use(Function& function, Op& op, FunctionRef<void(ValueId&)> visit);
void for_each_use(Function& function, Region& region, FunctionRef<void(ValueId&)> visit);

// Visits each operation, after those inside it; a Kernel's are left alone. The visitor may add to `before`, which
// has the operations ahead of it in its region. Gives whether it ever did.
bool insert_before_each(Function& function, Region& region, FunctionRef<void(Op&, std::vector<OpId>& before)> visit);

// Replaces each use of a key in the region by its value.
using Substitution = std::unordered_map<ValueId, ValueId>;
void substitute(Function& function, Region& region, const Substitution& replacements);

// The matching operations of every region, as a list that stays valid while the function is edited.
std::vector<OpId> find_ops(const Function& function, FunctionRef<bool(const Op&)> matches);

}  // namespace msc::ir
