#include "middle/ops/traps.h"

#include <algorithm>

#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Kind = ShapeCheck::Kind;

bool is_proven_window(const ShapeCheck& check, Sizes& sizes) {
  const SizeId start = check.left, extent = check.right;
  if (extent == kZero || (start == kZero && check.step == 1 && sizes.equal(extent, check.limit))) return true;
  if (!sizes.at_most(kZero, start) || !sizes.at_most(kZero, extent)) return false;
  if (check.step == 1 && sizes.at_most(extent, sizes.add(check.limit, sizes.mul(start, sizes.constant(-1)))))
    return true;
  const auto fits_from = [&](std::int64_t first) {
    return window_fits(first, sizes.range(extent).most, check.step, sizes.range(check.limit).least);
  };
  return fits_from(sizes.range(start).least) && fits_from(sizes.range(start).most);
}

bool is_proven(const ShapeCheck& check, Sizes& sizes) {
  if (check.kind == Kind::Window) return is_proven_window(check, sizes);
  if (check.kind == Kind::AtMost) return sizes.at_most(check.left, check.right);
  return sizes.equal(check.left, check.right) || (check.kind == Kind::Stretches && check.left == kOne);
}

// None for a primitive whose conditions only its type rule knows, such as a factorization.
std::optional<std::vector<ShapeCheck>> unproven_conditions(const Op& op, Sizes& sizes) {
  const Attributes& attributes = op.attributes;
  const SizeIds& from = sizes.shape(op.operands[0]);
  const SizeIds& to = sizes.shape(op.results[0]);
  std::vector<ShapeCheck> checks;
  const auto require = [&](Kind kind, SizeId left, SizeId right, SizeId limit = kZero, std::int64_t step = 0) {
    const ShapeCheck check{kind, sizes.function()[op.results[0]].op, left, right, limit, step};
    if (!is_proven(check, sizes)) checks.push_back(check);
  };

  if (primitive(op.code).is(kElementwise) || op.code == Concat) {
    for (const ValueId operand : op.operands)
      for (std::size_t axis = 0; axis < to.size(); ++axis)
        if (op.code != Concat || std::cmp_not_equal(axis, attributes.axis()))
          require(Kind::Equal, sizes.shape(operand)[axis], to[axis]);
    return checks;
  }
  switch (op.code) {
    case Iota:
    case Broadcast:
      for (std::size_t axis = 0; axis < to.size(); ++axis) {
        if (from.empty() || from[axis] != to[axis]) require(Kind::AtMost, kZero, to[axis]);
        if (!from.empty()) require(Kind::Stretches, from[axis], to[axis]);
      }
      break;
    case Reshape:
      if (sizes.count(from) == sizes.count(to) && sizes.count(to) != kZero) break;
      for (const SizeId extent : to)
        if (std::ranges::count(from, extent) == 0) require(Kind::AtMost, kZero, extent);
      require(Kind::Equal, sizes.count(from), sizes.count(to));
      break;
    case Slice:
    case Update:
    case AddAt: {
      const SizeIds& window = op.code == Slice ? to : sizes.shape(op.operands[1]);
      const std::span starts = std::span(op.operands).subspan(primitive(op.code).signature.tensors);
      for (std::size_t axis = 0; axis < from.size(); ++axis)
        require(Kind::Window, sizes.scalar(starts[axis]), window[axis], from[axis], attributes.steps()[axis]);
      break;
    }
    case ReduceMax:
    case ReduceMin:
      for (const std::int64_t axis : attributes.axes()) require(Kind::AtMost, kOne, from[axis]);
      break;
    case MatMul: {
      const SizeIds& other = sizes.shape(op.operands[1]);
      for (std::size_t axis = 0; axis + 2 < from.size(); ++axis) require(Kind::Equal, from[axis], other[axis]);
      require(Kind::Equal, from.back(), other[other.size() - 2]);
      break;
    }
    case Unfold:
    case Fold: {
      const SizeIds& windows = op.code == Unfold ? to : from;
      const SizeId length = (op.code == Unfold ? from : to)[attributes.axis()];
      const std::int64_t span = (sizes.known(windows[attributes.axis()]).value() - 1) * attributes.dilation() + 1;
      require(Kind::AtMost, sizes.constant(span), length);
      const SizeId last = sizes.div(sizes.add(length, sizes.constant(-span)), attributes.window_step());
      require(Kind::Equal, sizes.add(last, kOne), windows[attributes.axis() + 1]);
      break;
    }
    default:
      if (primitive(op.code).is(kMayTrap)) return std::nullopt;
  }
  return checks;
}

bool has_no_zero(ValueId value, Sizes& sizes) {
  const Function& function = sizes.function();
  for (const Op* op = nullptr; (op = producer(function, value)) && (op->code == Broadcast || op->code == Reshape);)
    value = op->operands[0];
  if (function.type_of(value) == Type::scalar(DType::I64)) {
    const Range range = sizes.range(sizes.scalar(value));
    return range.least > 0 || range.most < 0;
  }
  const Tensor& constant = function[value].constant;
  if (!constant) return false;
  for (std::int64_t i = 0; i < constant.count(); ++i)
    if (constant.int_at(i) == 0) return false;
  return true;
}

}  // namespace

std::vector<ShapeCheck> shape_checks(const Op& op, Sizes& sizes) { return unproven_conditions(op, sizes).value(); }

bool may_trap_on_element(const Op& op, Sizes& sizes) {
  const Type* type = sizes.function().type_of(op.results[0]);
  if (!primitive(op.code).precondition || !is_integer(type->dtype)) return false;
  if (op.code == FloorDiv || op.code == Mod) return !has_no_zero(op.operands[1], sizes);
  return type->rank() > 0 || sizes.may_overflow(sizes.scalar(op.results[0]));
}

bool may_trap(const Op& op, Sizes& sizes) {
  const Primitive& row = primitive(op.code);
  if (!row.is_tensor_primitive()) return row.is(kMayTrap);
  if (row.is(kIndexed) || may_trap_on_element(op, sizes)) return true;
  // The type rule has checked static shapes already, but not where a window starts.
  const auto is_static = [&](ValueId value) { return sizes.function().type_of(value)->is_static(); };
  const bool has_starts = row.signature.rest == Rest::Starts || row.signature.rest == Rest::Window;
  if (!has_starts && is_static(op.results[0]) && std::ranges::all_of(op.operands, is_static)) return false;
  const std::optional<std::vector<ShapeCheck>> checks = unproven_conditions(op, sizes);
  return !checks || !checks->empty();
}

}  // namespace msc::ir
