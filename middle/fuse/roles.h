// The part that an operation plays in a kernel.
#pragma once

#include <optional>
#include <span>

#include "middle/fuse/kernel.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {

inline constexpr std::int64_t kMaxPieces = 8;  // Of a Concat that a kernel writes.

using ir::Role;

// The role in the operation's row, or Opaque if this operation is unfit for it.
Role role_of(const ir::Function& function, const ir::Op& op, Sizes& sizes);

// Whether it is an elementwise operation that back ends have scalar code for.
bool has_scalar_code(const ir::Function& function, const ir::Op& op);

// Whether its result should take over the storage of operand 0, at a cost that does not grow with that operand.
bool updates_first_operand(const ir::Op& op, Role role);

// The operands whose elements a kernel reads. The others are extents, starts, and the base of a write.
std::span<const ir::ValueId> data_operands(const ir::Op& op);
bool is_data_operand(const ir::Op& op, std::size_t position);

// The value whose elements an operation's loop runs over: a reduction's operand, a written piece, else the result.
ir::ValueId iterated_value(const ir::Op& op);

// Of a reduction over trailing axes, the number of elements that fold into one.
std::optional<SizeId> row_length(const ir::Op& op, Sizes& sizes);

}  // namespace msc::fuse
