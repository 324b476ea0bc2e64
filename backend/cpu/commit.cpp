#include "backend/cpu/commit.h"

#include <algorithm>
#include <ranges>

#include "middle/bufferize/conventions.h"
#include "middle/fuse/roles.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"

namespace msc::cpu {
namespace {

using ir::Opcode;

// Running out of memory counts only where the size is not the same in every run.
bool may_fail(const ir::Function& function, ir::Sizes& sizes, ir::OpId id) {
  const ir::Op& op = function[id];
  const auto is_static = [&](ir::ValueId value) {
    return function.type_of(value)->is_tensor() && function.type_of(value)->is_static();
  };
  if (op.code == Opcode::Retain) return false;
  if (!std::ranges::all_of(op.results, is_static)) return true;
  if (bufferize::is_buffer_op(op)) return false;
  if (op.code == Opcode::Kernel) {
    const auto is_checked = [&](ir::OpId inner) { return !ir::shape_checks(function[inner], sizes).empty(); };
    return std::ranges::any_of(op.regions[0].ops, is_checked);
  }
  if (op.code == Opcode::If) {
    return std::ranges::any_of(op.regions, [&](const ir::Region& arm) {
      return std::ranges::any_of(arm.ops, [&](ir::OpId inner) { return may_fail(function, sizes, inner); });
    });
  }
  // What the runtime performs may also be interrupted.
  const bool is_inline = op.code == Opcode::Reshape || op.code == Opcode::Dim || fuse::has_scalar_code(function, op);
  return !is_inline || ir::may_trap(op, sizes);
}

}  // namespace

std::optional<ir::OpId> commit_point(const ir::Function& function, ir::Sizes& sizes) {
  std::optional<ir::OpId> point;
  for (const ir::OpId id : function.body.ops | std::views::reverse) {
    if (may_fail(function, sizes, id)) break;
    const ir::Op& op = function[id];
    if (!op.regions.empty() || op.code == Opcode::Reuse || op.code == Opcode::MakeUnique) point = id;
  }
  return point;
}

}  // namespace msc::cpu
