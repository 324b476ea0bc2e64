#include "middle/fuse/roles.h"

#include <algorithm>

#include "middle/ops/scalar_code.h"

namespace msc::fuse {
namespace {

using ir::Opcode;

bool touches_complex(const ir::Function& function, const ir::Op& op) {
  const auto complex = [&](ir::ValueId value) {
    const ir::Type* type = function.type_of(value);
    return type->is_tensor() && ir::is_complex(type->dtype);
  };
  return std::ranges::any_of(op.operands, complex) || std::ranges::any_of(op.results, complex);
}

bool has_equal_pieces(const ir::Function& function, const ir::Op& concat, Sizes& sizes) {
  const auto like_first = [&](ir::ValueId piece) { return sizes.shape(piece) == sizes.shape(concat.operands[0]); };
  return function.type_of(concat.results[0])->shape[concat.attributes.axis()] != ir::kSymbolic &&
         std::ssize(concat.operands) <= kMaxPieces && std::ranges::all_of(concat.operands, like_first);
}

// x[:n], where x may be a list: outside a kernel it shares the storage of x.
bool takes_prefix(const ir::Function& function, const ir::Op& slice, Sizes& sizes) {
  const SizeIds& from = sizes.shape(slice.operands[0]);
  const SizeIds& to = sizes.shape(slice.results[0]);
  if (from.empty() || function.type_of(slice.results[0])->shape[0] != ir::kSymbolic) return false;
  for (std::size_t axis = 0; axis < from.size(); ++axis) {
    if (sizes.scalar(slice.operands[1 + axis]) != kZero || slice.attributes.steps()[axis] != 1) return false;
    if (axis > 0 && from[axis] != to[axis]) return false;
  }
  return true;
}

}  // namespace

bool has_scalar_code(const ir::Function& function, const ir::Op& op) {
  return ir::primitive(op.code).is(ir::kElementwise) && !touches_complex(function, op) &&
         ir::can_expand(op.code, function.type_of(op.results[0])->dtype);
}

Role role_of(const ir::Function& function, const ir::Op& op, Sizes& sizes) {
  const Role role = ir::primitive(op.code).role;
  if (role == Role::Opaque || touches_complex(function, op)) return Role::Opaque;
  const auto unless = [&](bool is_unfit) { return is_unfit ? Role::Opaque : role; };
  if (role == Role::Map) {
    const auto single = [&](ir::ValueId operand) { return function.type_of(operand)->count() == 1; };
    return unless(!has_scalar_code(function, op) || std::ranges::all_of(op.operands, single) ||
                  ir::may_trap_on_element(op, sizes));
  }
  if (op.code == Opcode::Slice) return unless(takes_prefix(function, op, sizes));
  if (op.code == Opcode::Concat) return unless(!has_equal_pieces(function, op, sizes));
  return unless(role == Role::Product && !ir::is_float(function.type_of(op.results[0])->dtype));
}

bool updates_first_operand(const ir::Op& op, Role role) {
  if (op.code == Opcode::Concat) return role == Role::Opaque && op.attributes.axis() == 0;
  return op.code == Opcode::Slice ? role == Role::Opaque : ir::primitive(op.code).is(ir::kPartialWrite);
}

std::span<const ir::ValueId> data_operands(const ir::Op& op) {
  const std::span<const ir::ValueId> all = op.operands;
  if (op.code == Opcode::Iota) return {};
  if (op.code == Opcode::Update || op.code == Opcode::AddAt) return all.subspan(1, 1);
  if (op.code == Opcode::Concat || op.code == Opcode::MatMul || ir::primitive(op.code).is(ir::kElementwise)) return all;
  return all.first(1);
}

bool is_data_operand(const ir::Op& op, std::size_t position) {
  const std::span<const ir::ValueId> data = data_operands(op);
  return !data.empty() && &op.operands[position] >= &data.front() && &op.operands[position] <= &data.back();
}

ir::ValueId iterated_value(const ir::Op& op) {
  const Role role = ir::primitive(op.code).role;
  return role == Role::Reduce || role == Role::Write ? data_operands(op)[0] : op.results[0];
}

std::optional<SizeId> row_length(const ir::Op& op, Sizes& sizes) {
  if (op.code == Opcode::Fold) return std::nullopt;
  SizeIds reduced;
  std::int64_t axis = 0;
  for (const SizeId extent : sizes.shape(op.operands[0])) {
    const bool is_reduced = std::ranges::count(op.attributes.axes(), axis++) != 0;
    if (extent == kOne) continue;
    if (is_reduced) reduced.push_back(extent);
    if (!is_reduced && !reduced.empty()) return std::nullopt;
  }
  return reduced.empty() ? std::nullopt : std::optional(sizes.product(reduced));
}

}  // namespace msc::fuse
